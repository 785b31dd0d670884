import { setTimeout as sleep } from 'node:timers/promises';
import { prepareStateDir, type Repo } from '../../git/repo.js';
import { readWorkingTree } from '../../git/working-tree.js';
import { UserError } from '../../model/user-error.js';
import type { Task } from '../../plan/task.js';
import { someOf } from '../../report/some-of.js';
import { printable, STDERR, writeLines } from '../../report/terminal.js';
import { endTrace } from '../../state/trace.js';
import { FolderWatch } from '../../watch/folder-watch.js';
import { unseenWrites, type WatchedRun } from '../../watch/unseen-writes.js';
import type { Invocation } from '../invocation.js';
import type { ReportOptions } from '../run-and-report.js';

/** Editors write a file in several calls, and "save all" writes several files. */
const SETTLE_MS = 60;
const MOST_RUNS_BACK_TO_BACK = 3;
const LONGEST_PAUSE_MS = 60_000;

/** `bin/changed --watch`. It ends only on a signal, or when the first run is a wrong call. */
export async function watchChanged(
  repo: Repo,
  { phase, command, quiet }: ReportOptions,
  invocation: Invocation,
  runOnce: (invocation: Invocation) => Promise<number>,
): Promise<number> {
  if (phase !== 'changed') throw new UserError(`${command} has no --watch. Run bin/changed --watch`);
  if (!repo.gitDir) throw new UserError(`${repo.root} is not in a git repo. Run git init, then run this again`);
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
  let previous: WatchedRun | undefined;
  for (let backToBack = 0; ; ) {
    const run: WatchedRun = { before: now, endedAt: 0, formats: [], rewritten: new Set() };
    const onTaskPassed = (task: Task): void => {
      if (task.kind !== 'command' || !task.app || task.name !== 'format') return;
      run.formats.push({
        scopes: task.paths?.map((path) => ({ path })) ?? task.app.inputs.own,
        endedAt: Date.now() + 1,
      });
    };
    const running = runOnce({ ...invocation, headStart: undefined, onTaskPassed });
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
      const paths = writes.map(({ path }) => path);
      say(`${someOf(paths, 1)} changed`);
      backToBack = wasIdle ? 0 : backToBack + 1;
      break;
    }
    folders.heard.clear();
    previous = run;
  }
}
