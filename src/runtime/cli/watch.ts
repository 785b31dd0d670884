import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { diskPath, fromRaw, type RawPath } from '../git/raw-path.js';
import { prepareStateDir, type Repo } from '../git/repo.js';
import { readWorkingTree, type WorkingTree } from '../git/working-tree.js';
import type { Step } from '../model/check.js';
import type { App } from '../model/project.js';
import { inScope } from '../model/scope.js';
import { UserError } from '../model/user-error.js';
import { printable, STDERR, writeLines } from '../report/terminal.js';
import { FolderWatch } from '../run/folder-watch.js';
import { lstatOf } from '../state/stamp.js';
import { endTrace } from '../state/trace.js';
import type { Invocation } from './invocation.js';
import type { ReportOptions } from './report-run.js';

/** Editors write a file in several calls, and "save all" writes several files. */
const SETTLE_MS = 60;
const MOST_RUNS_BACK_TO_BACK = 3;
const LONGEST_PAUSE_MS = 60_000;

interface Run {
  before: WorkingTree;
  endedAt: number;
  /** The format steps that passed. */
  formats: { step: Step; app: App; endedAt: number }[];
  /** Files that were written during the run and kept their content. */
  rewritten: Set<RawPath>;
}

/**
 * The writes that a run has not seen. It has seen what was written to its formatter's files before the formatter
 * ended, whoever wrote it, because lint and the tests came after.
 */
function unseenWrites(root: string, run: Run, now: WorkingTree, heard: Set<RawPath>, previous?: Run) {
  const { disk, startedAt } = run.before;
  return [...new Set([...now.disk.rawDifferences(disk), ...heard])].flatMap((path) => {
    const [was, is] = [disk.blobOf(path), now.disk.blobOf(path)];
    const at = lstatOf(diskPath(root, path))?.ctimeMs ?? 0;
    const file = resolve(root, fromRaw(path));
    const isFormatted = run.formats.some(
      ({ step: { argv, cwd }, app, endedAt }) =>
        at <= endedAt &&
        (argv.length === 1
          ? app.inputs.own.some((scope) => inScope(scope, fromRaw(path)))
          : argv.some((arg) => resolve(cwd, arg) === file)),
    );
    if (was && is && isFormatted) return [];
    if (was === is) {
      if (!is || at < startedAt) return [];
      // It may have been edited and put back, unless a step writes the same bytes every time.
      if (at <= run.endedAt && run.rewritten.add(path) && previous?.rewritten.has(path)) return [];
    }
    return { path: fromRaw(path), isDuringRun: at <= run.endedAt };
  });
}

/** `bin/changed --watch`. It ends only on a signal, or when the first run is a wrong call. */
export async function watchChanged(
  repo: Repo,
  { phase, command, quiet }: ReportOptions,
  invocation: Invocation,
  runOnce: (invocation: Invocation) => Promise<number>,
): Promise<number> {
  if (phase !== 'changed') throw new UserError(`${command} has no --watch. Run bin/changed --watch`);
  const say = (text: string): void => writeLines(STDERR, quiet ? [] : [printable(`${command}: ${text}`)]);
  const complain = (error: unknown): undefined => {
    if (!(error instanceof UserError)) throw error;
    writeLines(STDERR, [error.message]);
  };
  endTrace();
  prepareStateDir(repo);
  const folders = new FolderWatch(repo.root);
  let now = await readWorkingTree(repo, invocation);
  folders.follow(now);
  let previous: Run | undefined;
  for (let backToBack = 0; ; ) {
    const run: Run = { before: now, endedAt: 0, formats: [], rewritten: new Set() };
    const onStepPassed = (step: Step, app?: App): void => {
      if (app && step.name === 'format') run.formats.push({ step, app, endedAt: Date.now() + 1 });
    };
    const running = runOnce({ ...invocation, headStart: undefined, onStepPassed });
    const code = (await (previous ? running.catch(complain) : running)) ?? 2;
    if (code > 128) return code;
    run.endedAt = Date.now();
    // A step that changes a file every time cannot be told from a person who keeps saving. Both are heard, less often.
    const pauseMs = backToBack < MOST_RUNS_BACK_TO_BACK ? 0 : Math.min(250 * 2 ** backToBack, LONGEST_PAUSE_MS);
    say(pauseMs ? 'files change during every run; slowing down' : 'watching for changes. Ctrl-C stops');
    for (let mostMs: number | undefined; ; ) {
      await folders.news(mostMs);
      await sleep(SETTLE_MS);
      now = (await readWorkingTree(repo).catch(complain)) ?? now;
      folders.follow(now);
      const writes = unseenWrites(repo.root, run, now, folders.heard, previous);
      const wasIdle = writes.some((write) => !write.isDuringRun);
      mostMs = writes[0] && run.endedAt + pauseMs - Date.now();
      if (!wasIdle && !(mostMs !== undefined && mostMs <= 0)) continue;
      say(`${writes[0]?.path}${writes.length > 1 ? ` and ${writes.length - 1} more` : ''} changed`);
      backToBack = wasIdle ? 0 : backToBack + 1;
      break;
    }
    folders.heard.clear();
    previous = run;
  }
}
