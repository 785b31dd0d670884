import { cpSync } from 'node:fs';
import { doubtfulPackages } from '../installed/npm-tree.js';
import { authorship } from '../model/marker.js';
import { failed, skipped } from '../model/outcome.js';
import { readOutput } from '../outputs/output-file.js';
import type { InstallTask } from '../plan/task.js';
import { lstatOf, tryRead } from '../state/disk.js';
import { tryRemove } from '../state/remove.js';
import { CLOCK_TICK_MS } from '../state/stamp.js';
import { execute, prepare } from './execute.js';
import type { Begun } from './installs.js';
import type { Lifecycle } from './lifecycle.js';
import { mayHaveWritten } from './producers.js';
import type { TaskResult } from './run-command.js';
import type { Again, RunState } from './run-state.js';
import { staleArchive } from './stale-archive.js';
import type { HeldLocks } from './task-locks.js';

const AGAIN: Again = { status: 'again', after: [], paths: [] };

/** Backs up the files that were edited by hand, and clears away what the installer would wrongly keep. */
async function makeWay({ workspace, producers, installKeys }: RunState, { install, previous, edits }: Begun) {
  const { root } = workspace.repo;
  for (const path of Object.values(edits).flat()) {
    const stats = lstatOf(`${root}/${path}`);
    if (!stats) continue;
    const { copy } = producers.backups.take(path, await readOutput(`${root}/${path}`, stats));
    cpSync(copy, `${root}/${path}`, { preserveTimestamps: true });
  }
  // No installer takes a patch out again.
  if (previous && (install.environment?.keepsRemoved || previous.patches !== installKeys.digestAt(install.patches))) {
    for (const folder of install.environment?.folders ?? []) tryRemove(`${root}/${folder}`);
  }
}

/** Leaves npm only the packages that are as our last install left them, so that the tree ends as after `npm ci`. */
async function clearForNpm({ workspace, installKeys }: RunState, begun: Begun): Promise<void> {
  const { install, previous, packages, edits, npmLock } = begun;
  const { treeList, listedIn: [lockfile = ''] = [] } = install.environment ?? {};
  if (!treeList || workspace.view.snapshot.entries({ path: lockfile }).length === 0) return;
  const { root } = workspace.repo;
  // Under the same key, it is the tree that is wrong.
  const mayKeep =
    previous?.isComplete &&
    previous.key !== (await installKeys.keyOf([install])) &&
    npmLock &&
    npmLock.origins === previous.origins &&
    !install.copies?.length;
  for (const path of mayKeep ? doubtfulPackages(root, { ...previous, edits }, npmLock, packages) : [treeList])
    tryRemove(`${root}/${path}`);
}

async function isCurrent({ installs, installKeys }: RunState, task: InstallTask, lifecycles: Lifecycle[]) {
  if (task.role === 'scripts') return (await Promise.all(lifecycles.map((one) => one.isCurrent()))).every(Boolean);
  for (const install of task.installs) {
    if (!installs.isCurrent(install, await installKeys.keyOf([install]))) return false;
  }
  return task.role === 'install' && !lifecycles.some((one) => one.hasLeftovers());
}

/** Runs an installer, or the repo's lifecycle scripts. The cache is the installed tree itself, one for each checkout. */
export async function runInstall(run: RunState, task: InstallTask, locks: HeldLocks): Promise<TaskResult | Again> {
  const { installs, installKeys, watch, workspace } = run;
  const { root } = workspace.repo;
  const { role } = task;
  const key = await installKeys.keyOf(task.installs, true);
  const stale = await run.outdated(task.needs);
  if (stale.length > 0) return { ...AGAIN, after: stale };
  const decide = async (): Promise<void> => {
    if (role !== 'refresh') run.decidedFor.set(task, role === 'install' ? key : `${await run.contentOf(task)}`);
  };
  const lifecycles = task.installs.map((install) => run.lifecycleOf(install).reread());
  await decide();

  // Current? Hand-installed packages are part of the fingerprints, so a new one needs a new look.
  const strays = installs.straysOf(task.installs);
  if (await isCurrent(run, task, lifecycles)) {
    if (strays !== installs.straysOf(task.installs)) await watch.look([], true);
    return skipped({ kind: 'unchanged' });
  }
  const message = role === 'install' && task.installs.map((one) => staleArchive(root, one)).find(Boolean);
  if (message) return failed({ kind: 'setup', message });

  // Run.
  const begun = await Promise.all(task.installs.map((install) => installs.begin(install)));
  if (role !== 'scripts') for (const one of begun) await makeWay(run, one);
  if (role === 'install') for (const one of begun) await clearForNpm(run, one);
  for (const one of lifecycles) await one.begin();
  const [since, startedAt] = [performance.now(), Date.now() - CLOCK_TICK_MS];
  const result = await execute(run, task, locks, await prepare(run, task, locks));
  for (const one of lifecycles) one.release(result.status === 'pass');
  const hasScripts = task.installs.some(({ scripts }) => scripts);
  // A script that fails leaves the packages as they were, so mending it takes no new install.
  if (result.status !== 'pass' && role !== 'scripts') return result;

  // Record.
  const hasMoved = key !== (await installKeys.keyOf(task.installs, true));
  if (hasMoved && role !== 'refresh') return { ...AGAIN, after: task.needs };
  for (const one of begun) {
    installs.end(one, await installKeys.keyOf([one.install]), installKeys.digestAt(one.install.patches));
  }
  if (hasScripts || strays !== installs.straysOf(task.installs)) await watch.look([], true);
  if (result.status !== 'pass') return result;
  const rivals = run.rivalsOf(task, since);
  const endings = lifecycles.map((one, index) => {
    // What an edited step writes may not be the scripts' work, so they run again by themselves.
    const isOurs = (step: string): boolean => authorship(tryRead(`${root}/${step}`) ?? '') === 'ours';
    const isPlain = role === 'scripts' || installKeys.stepsOf(one.install).every(isOurs);
    const wrote = (path: string): boolean =>
      isPlain && (lstatOf(`${root}/${path}`)?.ctimeMs ?? 0) >= startedAt && !mayHaveWritten(rivals, path);
    const { runsScripts } = one.install.environment ?? {};
    const isFirst = begun[index]?.packages.every(({ origin }) => origin);
    const isWhole = role === 'scripts' || runsScripts === 'always' || (runsScripts === 'first' && !!isFirst);
    return one.end(wrote, isPlain && isWhole);
  });
  const stoodStill = await Promise.all(endings);
  if (role === 'scripts' && stoodStill.includes(false)) return AGAIN;
  await decide();
  return result;
}
