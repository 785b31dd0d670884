import type { Repo } from '../git/repo.js';
import type { Command } from '../model/check.js';
import { LIB_DIR } from '../model/layout.js';
import { preloadOption } from '../model/reads.js';
import { type Observation, parseObservation } from '../parts/observation.js';
import type { CommandTask } from '../plan/task.js';
import { tryRead } from '../state/disk.js';
import { removeIfThere } from '../state/remove.js';
import { writeWhole } from '../state/write-whole.js';
import { logPath } from './log.js';
import type { TaskResult } from './run-command.js';

/**
 * The option that loads the observer. Node takes a file with no extension for an ES module where package.json says so,
 * and linters would read a `.cjs` file anywhere but in node_modules.
 */
function preloadOf({ root, stateDir }: Repo): string {
  const [source, copy] = [tryRead(`${root}/${LIB_DIR}/observer`) ?? '', `${stateDir}/node_modules/observer.cjs`];
  if (tryRead(copy) !== source) writeWhole(copy, source);
  return preloadOption(copy);
}

function variablesFor(repo: Repo, { traits, command }: CommandTask, log: string, passed?: string): Command['env'] {
  if (!traits?.isObserved) return passed ? { SNUFF_READS: log, SNUFF_PASSED: passed } : undefined;
  const preload = preloadOf(repo);
  return {
    NODE_OPTIONS: preload + (command.env?.NODE_OPTIONS ?? process.env.NODE_OPTIONS ?? ''),
    SNUFF_SESSION: JSON.stringify({ root: repo.root, log, passed, preload }),
  };
}

/** Runs a step that reports what it reads. `leftOut` are the parts that it need not run, for one that picks its own. */
export async function observe(
  repo: Repo,
  task: CommandTask,
  start: (env: Command['env']) => Promise<TaskResult>,
  leftOut?: string[],
): Promise<[TaskResult, Observation]> {
  const log = `${logPath(repo.stateDir, task.check.id, task.name)}.reads`;
  const passed = leftOut && `${log}.passed`;
  writeWhole(log, '');
  if (passed) writeWhole(passed, leftOut.map((part) => `${part}\n`).join(''));
  const result = await start(variablesFor(repo, task, log, passed));
  const observation = parseObservation(tryRead(log) ?? 'all', repo.root);
  for (const path of [log, passed ?? log]) removeIfThere(path);
  return [result, observation];
}
