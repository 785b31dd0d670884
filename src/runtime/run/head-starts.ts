import { mainStateDirOf, type Repo } from '../git/repo.js';
import type { CommandTask, Task } from '../plan/task.js';
import { readLines } from '../report/excerpt-lines.js';
import { MemoTable } from '../state/memo.js';
import type { Attempt } from './run-state.js';

const MOST_APPS = 10_000;
/** A resolver in native code does not tell us where it looked, and the build may not have written that file yet. */
const MISSING_MODULE = /cannot find|not found|failed to (?:load|resolve)|does not exist/i;

/**
 * Tests that were last seen to use none of their own app's outputs start without waiting for its build. That is a
 * guess, so their result is put aside until the build has ended and it is known what the outputs are.
 */
export class HeadStarts {
  private guesses: MemoTable | undefined;
  private readonly begun = new Map<Task, AbortController>();
  private readonly attempts = new Map<Task, Attempt>();

  constructor(private readonly repo: Repo) {}

  private get table(): MemoTable {
    this.guesses ??= new MemoTable(this.repo.stateDir, 'head-starts', MOST_APPS, mainStateDirOf(this.repo));
    return this.guesses;
  }

  /** The build that the task need not wait for. It gets one such start in a run. */
  overtakenBy(task: Task): Task | undefined {
    const build = task.kind === 'command' && !this.begun.has(task) ? task.mayOvertake : undefined;
    return build && this.table.get(task.check.id) === 'yes' ? build : undefined;
  }

  /** The signal says that the result is no longer wanted. */
  begin(task: Task): AbortSignal {
    const controller = new AbortController();
    this.begun.set(task, controller);
    return controller.signal;
  }

  hasBegun(task: Task): boolean {
    return this.begun.has(task);
  }

  /** Had the tests waited, they would not have started after this failure. */
  callOff({ check }: Task): void {
    for (const [task, controller] of this.begun)
      if (task.check === check && !this.attempts.has(task)) controller.abort();
  }

  putAside(attempt: Attempt): void {
    if (!this.begun.get(attempt.task)?.signal.aborted) this.attempts.set(attempt.task, attempt);
  }

  /** After the build: the attempt, if it is as good as one that had waited. */
  take(task: CommandTask): Attempt | undefined {
    const attempt = this.attempts.get(task);
    this.attempts.delete(task);
    if (!attempt?.partial?.isApartFromOutputs()) return undefined;
    const { result, partial } = attempt;
    const isSure =
      result.status === 'fail'
        ? !!result.log && !readLines(result.log, []).some((line) => MISSING_MODULE.test(line))
        : partial.coversSuite();
    return isSure ? { ...attempt, overtook: task.mayOvertake } : undefined;
  }

  /** A run of some test files can show that the suite uses the outputs, but not that it has ceased to. */
  learnFrom({ task, partial }: Attempt): void {
    if (!partial || task.traits?.parts !== 'tests' || !task.app?.traits.build.makesOutputs) return;
    const known = this.table.get(task.check.id);
    const guess = (known !== 'no' || partial.ranEveryPart) && partial.isApartFromOutputs() ? 'yes' : 'no';
    if (guess === known) return;
    this.table.set(task.check.id, guess);
    this.table.save();
  }
}
