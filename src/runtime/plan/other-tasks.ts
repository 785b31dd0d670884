import { resolve } from 'node:path';
import { REPO_CHECK } from '../fingerprint/gate-inputs.js';
import { type Check, type Command, type Inputs, type Phase, timeoutOf } from '../model/check.js';
import { REPO_CHECK_ID } from '../model/layout.js';
import type { Gate, Install, Project } from '../model/project.js';
import type { Snapshot } from '../model/snapshot.js';
import { withScripts } from './app-tasks.js';
import type { Selection } from './selection.js';
import type { CommandTask, InstallTask } from './task.js';

/** `inputs` are absent for a gate that always runs. */
export function gateCheck(root: string, gate: Gate, inputs: Inputs | undefined): Check {
  const { name, match, ignore, excerptLines: lines, env, retries } = gate;
  const argv = ['sh', '-c', gate.run];
  return {
    id: name,
    kind: 'gate',
    inputs,
    steps: [{ name: 'run', argv, cwd: resolve(root, gate.cwd), env, timeoutSeconds: timeoutOf(gate), retries }],
    allowFail: gate.allowFail,
    warn: gate.warn,
    excerpt: { match, ignore, lines },
  };
}

/** `bin/_root-tests`, or `bin/_root-changed`. It has no steps when the script would find nothing to run. */
export function repoCheck(root: string, project: Project, phase: Phase, snapshot: Snapshot): Check {
  const id = phase === 'changed' ? '_root-changed' : REPO_CHECK_ID;
  const candidates = [snapshot.get('tests/run'), ...snapshot.entries({ path: 'checks', shallow: true })];
  const hasWork =
    project.repoCheck?.edited ||
    (phase === 'changed' && project.repoCheck?.changedEdited) ||
    candidates.some((entry) => entry && entry.mode !== '100644');
  const command = { name: id, argv: [`${root}/bin/${id}`], cwd: root, timeoutSeconds: timeoutOf() };
  const inputs = phase === 'ci' && hasWork ? REPO_CHECK : undefined;
  return { id, kind: 'repo', inputs, steps: hasWork ? [command] : [] };
}

/** The task of a check that has one command: a gate, the repo check or a Make target. */
export function onlyTask(check: Check, { force, freshGates }: Selection): CommandTask {
  const command = check.steps[0] as Command;
  // A Make target may leave files that git sees.
  const isTarget = check.kind === 'target';
  return {
    kind: 'command',
    check,
    name: command.name,
    command,
    inputs: check.inputs,
    needs: [],
    wants: [],
    after: [],
    cache: isTarget ? 'use' : force ? 'force' : freshGates ? 'refresh' : 'use',
    repeats: !isTarget && !freshGates,
  };
}

/** An install that has no app's script to run it. */
export function bareInstall(root: string, install: Install): InstallTask | undefined {
  if (!install.command) return undefined;
  const command = {
    name: 'install',
    argv: install.command,
    cwd: resolve(root, install.dir),
    timeoutSeconds: timeoutOf(),
  };
  const check: Check = { id: command.name, kind: 'target', steps: [command] };
  const edges = { needs: [], wants: [], after: [] };
  const task = { kind: 'install', check, name: command.name, command, ...edges } as const;
  return withScripts(root, { ...task, installs: [install], role: 'install' });
}
