import { resolve } from 'node:path';
import type { Workspace } from '../fingerprint/workspace.js';
import { isAbsent } from '../git/working-tree.js';
import { readLastRun } from '../history/last-run.js';
import { nearTimeout } from '../history/timing.js';
import { timeoutOf } from '../model/check.js';
import type { Gate } from '../model/project.js';
import { checksNeeded } from '../plan/affected.js';
import { findProgram } from '../process/find-program.js';
import { seconds } from '../report/matrix.js';
import { statOf } from '../state/disk.js';

/** Something that `doctor` found. */
export type Problem = [subject: string, kind: string, problem: string, remedy: string];

export function lacksFolder({ repo }: Workspace, gate: Gate): boolean {
  return !statOf(resolve(repo.root, gate.cwd))?.isDirectory();
}

function missingTools(subject: string, names: string[], cwd: string, path?: string): Problem[] {
  const missing = names.filter((name) => !findProgram(name, cwd, path));
  return missing.length > 0 ? [[subject, 'tools', `missing: ${missing.join(', ')}`, 'Install it']] : [];
}

/** What is wrong, or about to be, with the gates and with the apps' tools. */
export function* diagnoseChecks(workspace: Workspace): Generator<Problem> {
  const { repo, project, tree } = workspace;
  const { gates, apps } = project;
  const histories = new Map(readLastRun(repo)?.gates.map((row) => [row.name, row.past.history]));
  const binding = new Set(gates.flatMap((gate) => (gate.manual ? [] : gate.name)));
  const isLinked = (from: string, to: string): boolean => checksNeeded(project, [from]).has(to);
  for (const gate of gates) {
    const { name, paths } = gate;
    const [longest, timeout] = [Math.max(0, ...(histories.get(name) ?? [])), timeoutOf(gate)];
    const percent = nearTimeout(longest, timeout);
    if (percent)
      yield [name, 'timeout', `took ${seconds(longest)}, ${percent}% of its ${timeout}s timeout`, 'Raise timeout:'];
    const build = name.replace(/\btest\b/, 'build');
    if (build !== name && binding.has(build) && !isLinked(name, build) && !isLinked(build, name)) {
      yield [name, 'needs', `may run before ${build}`, `Add needs: [${build}]`];
    }
    if (lacksFolder(workspace, gate))
      yield [name, 'cwd', `its cwd, ${gate.cwd}, is not a folder`, 'Create it, or fix cwd:'];
    if (paths && repo.gitDir && !gate.foreignRoot && !tree.disk.digest(paths)) {
      yield [name, 'paths', 'paths: match no file, so --changed always skips it', 'Fix the globs'];
    }
    // A condition is how a gate says that its tools may be missing.
    if (!gate.when) yield* missingTools(name, gate.requires, resolve(repo.root, gate.cwd), gate.env.PATH);
  }
  for (const { id, dir, inputs } of apps) {
    const names = inputs.tools.map((tool) => tool.name);
    if (!isAbsent(tree, dir)) yield* missingTools(id, names, resolve(repo.root, dir));
  }
}
