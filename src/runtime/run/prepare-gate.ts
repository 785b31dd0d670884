import { resolve } from 'node:path';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Check, Step } from '../model/check.js';
import { failed, type Outcome, skipped } from '../model/outcome.js';
import type { Gate } from '../model/project.js';
import { dotenvFiles } from '../plan/gate-check.js';
import { findProgram } from '../process/find-program.js';
import { silentProgress } from '../report/progress.js';
import { statOf } from '../state/stamp.js';
import type { Runner } from './runner.js';

/** `env:` wins, then the process's environment, then the dotenv files, the later over the earlier. */
async function variablesOf(workspace: Workspace, gate: Gate): Promise<Record<string, string>> {
  if (gate.dotenv.length === 0) return gate.env;
  const { parseDotenv, readText } = await import('../config/parsers.js');
  const loaded = dotenvFiles(workspace, gate).flatMap((path) =>
    Object.entries(parseDotenv(readText(resolve(workspace.repo.root, path)) ?? '')),
  );
  return { ...Object.fromEntries(loaded.filter(([name]) => process.env[name] === undefined)), ...gate.env };
}

export function missingFolderMessage(gate: Gate): string {
  return `its cwd, ${gate.cwd}, is not a folder. Create it, or mend cwd: in the manifest`;
}

/** The gate's check, ready to run, or the outcome that makes running it pointless. */
export async function prepareGate(runner: Runner, gate: Gate, check: Check, fixes: boolean): Promise<Check | Outcome> {
  const env = await variablesOf(runner.workspace, gate);
  const step = { ...(check.steps[0] as Step), env };
  const shell = (name: string, command: string): Step => ({ ...step, name, argv: ['sh', '-c', command], retries: 0 });
  if (!statOf(step.cwd)?.isDirectory()) return failed(check, { kind: 'setup', message: missingFolderMessage(gate) });
  if (gate.when) {
    const condition = { ...check, locks: [], warn: undefined, steps: [shell('when', gate.when)] };
    const { outcome } = await runner.run(condition, { logName: `${check.id} when`, progress: silentProgress });
    const isFalse = outcome.status === 'fail' && outcome.reason.kind === 'exit';
    if (outcome.status !== 'pass') return isFalse ? skipped(check, { kind: 'condition' }) : { ...outcome, check };
  }
  const tools = gate.requires.filter((name) => !findProgram(name, step.cwd, env.PATH));
  if (tools.length > 0) return failed(check, { kind: 'missing-tool', tools });
  const names = gate.requiresEnv.filter((name) => !(env[name] ?? process.env[name]));
  if (names.length > 0) return failed(check, { kind: 'missing-env', names });
  return { ...check, steps: [{ ...step, fix: fixes && gate.fix ? shell('fix', gate.fix) : undefined }] };
}
