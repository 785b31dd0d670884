import { availableParallelism } from 'node:os';
import { pruneStore } from '../cache/record.js';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Check } from '../model/check.js';
import { getOrMake } from '../model/get-or-make.js';
import { positiveVariable } from '../model/numbers.js';
import { failed, hasPassed, type Outcome, type Result, skipped, wasHeldBack } from '../model/outcome.js';
import { clash } from '../plan/clashes.js';
import { outcomeOf } from '../plan/outcome-of.js';
import type { Plan } from '../plan/plan.js';
import { inputsOf, type PlannedCheck, type Task } from '../plan/task.js';
import { endTrace } from '../state/trace.js';
import { confirm } from './confirm.js';
import { joinLogs, logPath } from './log.js';
import type { TaskResult } from './run-command.js';
import { type Again, type RunOptions, RunState } from './run-state.js';
import { runAhead, runTask } from './run-task.js';
import { Scheduler } from './scheduler.js';

const MOST_TURNS = 6;

export interface RunResult {
  outcomes: Outcome[];
  interruptedBy?: NodeJS.Signals;
  /** Files that were in the way of a build's outputs, and where each is now. */
  backups?: { path: string; copy: string }[];
}

function isRed(task: Task, result: Result | undefined): boolean {
  return result?.status === 'fail' && !task.check.allowFail && !task.allowFail;
}

/** Carries out a plan: runs its due tasks and all that they need, until every result is about the files on disk. */
export class Executor {
  private readonly run: RunState;
  private readonly scheduler: Scheduler<Task>;
  /** A check that only another's need has brought in gets a row here too. */
  private readonly rows = new Map<Check, PlannedCheck>();
  /** Every task that has been opened, by check and in that order. */
  private readonly opened = new Map<Check, Set<Task>>();
  private readonly ranks = new Map<Task, number>();
  private readonly neededByOtherApps = new Set<Task>();
  private readonly turns = new Map<Task, number>();
  private hasRed = false;

  constructor(
    workspace: Workspace,
    private readonly plan: Plan,
    options: RunOptions,
  ) {
    endTrace();
    this.run = new RunState(workspace, options, plan.selection.force);
    this.scheduler = new Scheduler<Task>({
      jobs: options.jobs ?? positiveVariable('SNUFF_JOBS') ?? workspace.project.jobs ?? availableParallelism(),
      waitsFor: (task) => {
        const overtaken = this.run.headStarts.overtakenBy(task);
        return [...task.after, ...task.wants, ...task.needs].filter((other) => other !== overtaken);
      },
      clash,
      // Last time's failures go first, then what other apps wait for, and the rest in the order of the matrix.
      rank: (task) => this.urgencyOf(task) + (this.ranks.get(task) ?? 0) / this.ranks.size,
      perform: (task) => this.perform(task),
    });
    for (const planned of plan.checks) {
      this.rows.set(planned.check, planned);
      for (const task of planned.tasks) {
        this.ranks.set(task, this.ranks.size);
        // A result for content that is not on disk is not outdated by what happens there.
        const repeats = task.kind !== 'command' || task.repeats;
        if (planned.fingerprint && repeats && !plan.selection.view)
          this.run.decidedFor.set(task, planned.fingerprint.id);
      }
    }
  }

  private urgencyOf(task: Task): number {
    if (this.run.options.failedLastTime?.(task)) return 0;
    return this.neededByOtherApps.has(task) ? 2 : 4;
  }

  /** Queues the tasks, and whatever they need that has not been seen to in this run. */
  private open(tasks: Task[]): void {
    const { results, decidedFor, unconfirmed } = this.run;
    const all = new Set(tasks);
    for (const task of all) {
      for (const table of [results, decidedFor, unconfirmed]) table.delete(task);
      getOrMake(this.opened, task.check, () => new Set()).add(task);
      this.scheduler.add(task);
      for (const need of [...task.needs, ...task.wants]) {
        // A step that a gate names goes on whatever happens to the rest of its app.
        const isStepOfGate = need.app && task.kind === 'command' && task.gate?.needs.includes(need.app.id) === false;
        if ((task.app && need.check !== task.check) || isStepOfGate) this.neededByOtherApps.add(need);
        if (!results.has(need) && !this.scheduler.has(need)) all.add(need);
      }
    }
  }

  /** The result of a task that is not to start. */
  private obstacleTo(task: Task): Result | undefined {
    const { results, supervisor, options } = this.run;
    const blocks = (other: Task): boolean => {
      const result = results.get(other);
      return result !== undefined && (isRed(other, result) || wasHeldBack(result));
    };
    const need = task.needs.find((other) => blocks(other) && (other.kind === 'install' || other.check !== task.check));
    const result = need && results.get(need);
    // Apps that share an install also share its failure.
    if (need?.kind === 'install' && result?.status === 'fail' && task.app) return result;
    if (supervisor.interruptedBy) return skipped({ kind: 'stopped' });
    if (need) return skipped({ kind: 'needs', check: need.check.id });
    const hasFailedStep = !this.neededByOtherApps.has(task) && [...(this.opened.get(task.check) ?? [])].some(blocks);
    return hasFailedStep || (options.failFast && this.hasRed) ? skipped({ kind: 'stopped' }) : undefined;
  }

  private async perform(task: Task): Promise<void> {
    const overtaken = this.run.headStarts.overtakenBy(task);
    if (overtaken && this.scheduler.has(overtaken) && task.kind === 'command') {
      const signal = this.run.headStarts.begin(task);
      if (!this.obstacleTo(task)) await runAhead(this.run, task, signal);
      return this.scheduler.add(task);
    }
    await this.settle(task, this.obstacleTo(task) ?? (await runTask(this.run, task)));
    const isOpen = (other: Task): boolean => !this.run.results.has(other);
    const row = this.rows.get(task.check);
    if (row && ![...(this.opened.get(task.check) ?? [])].some(isOpen))
      this.run.options.progress.ended(this.outcome(row));
  }

  private async settle(task: Task, result: TaskResult | Again): Promise<void> {
    if (result.status === 'again') return this.reopen([task, ...result.after], result.paths);
    // A formatter whose own rewrite led to content that had passed before has still run.
    const span = this.turns.has(task) && result.status === 'skip' && hasPassed(result) && this.run.spans.get(task);
    this.run.results.set(
      task,
      span ? { ...result, status: 'pass', durationMs: Math.round(span.to - span.from) } : result,
    );
    if (!isRed(task, result)) return;
    this.hasRed = true;
    this.run.headStarts.callOff(task);
  }

  /** Opens the tasks again, with every other whose result is now outdated, and those that were held back. */
  private async reopen(given: Task[], paths: string[]): Promise<void> {
    const { results, decidedFor } = this.run;
    const hasEnded = (task: Task): boolean => results.has(task) || !this.scheduler.has(task);
    const tasks = new Set([...given, ...(await this.run.outdated([...decidedFor.keys()].filter(hasEnded)))]);
    if (tasks.size === 0) return;
    for (const task of tasks) {
      const row = this.rows.get(task.check);
      if (row?.skip && row.fingerprint) this.rows.set(task.check, { ...row, skip: undefined });
      this.turns.set(task, (this.turns.get(task) ?? 1) + 1);
      if ((this.turns.get(task) as number) <= MOST_TURNS) continue;
      tasks.delete(task);
      decidedFor.delete(task);
      await this.settle(task, failed({ kind: 'unstable', step: 'something in this run', paths }));
    }
    this.open([...tasks, ...[...results].flatMap(([task, result]) => (wasHeldBack(result) ? task : []))]);
  }

  /** One look at the whole checkout, which confirms the passes that waited for it. */
  private async lookAgain(): Promise<void> {
    const { run } = this;
    const { watch, unconfirmed, decidedFor, workspace } = run;
    // Only `ci` answers for checks that another has written into.
    const hasSentinels = this.plan.selection.phase === 'ci' && [...decidedFor.keys()].some(inputsOf);
    if (run.spans.size === 0 || (!hasSentinels && unconfirmed.size === 0)) return;
    const before = workspace.tree.disk;
    const attempts = [...unconfirmed.values()];
    await watch.look([...new Set(attempts.flatMap(({ inputs }) => watch.targetsOf(inputs)))], hasSentinels);
    unconfirmed.clear();
    const disturbances = new Map();
    const moved: Task[] = [];
    for (const attempt of attempts) {
      const result = await confirm(run, attempt, disturbances);
      if (result.status === 'again') moved.push(attempt.task, ...result.after);
      else await this.settle(attempt.task, result);
    }
    if (hasSentinels || moved.length > 0) await this.reopen(moved, workspace.tree.disk.differences(before));
  }

  private outcome(row: PlannedCheck): Outcome {
    const { results } = this.run;
    const tasks = [...(this.opened.get(row.check) ?? [])].filter((task) => results.has(task));
    return outcomeOf(row, new Map(tasks.map((task) => [task, results.get(task) as Result])));
  }

  private outcomes(): Outcome[] {
    const { stateDir } = this.run.workspace.repo;
    const others = [...this.opened.keys()].filter((check) => !this.rows.has(check));
    const outcomes = [
      ...[...this.rows.values()].map((row) => this.outcome(row)),
      ...others.map((check) => this.outcome({ check, tasks: [], due: [] })).filter(({ status }) => status === 'fail'),
    ];
    for (const { check, status, steps } of outcomes) {
      const logs = steps.flatMap((step) =>
        step.status !== 'skip' && step.log ? { name: step.name, ...step.log } : [],
      );
      const distinct = logs.filter(({ path }, index) => logs.findIndex((log) => log.path === path) === index);
      if (check.kind === 'app' && status !== 'skip') joinLogs(logPath(stateDir, check.id), distinct);
    }
    return outcomes;
  }

  /** Only the run has shown which ignored files are generated, and which packages have been edited. */
  private async withLocalInputs(outcome: Outcome): Promise<Outcome> {
    const { apps, view } = this.run.workspace;
    const check = [...this.opened.keys()].find(({ id }) => id === outcome.check.id);
    const row = check && this.rows.get(check);
    const inputs = check && !row?.skip && (apps.get(check.id)?.inputs ?? (row?.fingerprint && check.inputs));
    if (!inputs) return outcome;
    const { local } = await view.fingerprint(inputs);
    return { ...outcome, localOnly: local.length > 0 ? local : undefined };
  }

  async execute(): Promise<RunResult> {
    const { supervisor, options, producers, workspace, spans } = this.run;
    let backups: RunResult['backups'];
    try {
      options.onStart?.(supervisor);
      for (const row of this.plan.checks) if (row.skip) options.progress.ended(outcomeOf(row));
      await producers.retire();
      this.open(this.plan.checks.flatMap(({ due }) => due));
      do {
        await this.scheduler.drain();
        if (!supervisor.interruptedBy) await this.lookAgain();
      } while (!this.scheduler.isEmpty);
    } finally {
      supervisor.close();
      backups = await producers.close();
    }
    const outcomes = await Promise.all(this.outcomes().map((outcome) => this.withLocalInputs(outcome)));
    workspace.view.saveMemos();
    pruneStore(workspace.repo, new Set([...spans.keys()].filter(inputsOf).map(({ check }) => check.id)));
    return { outcomes, interruptedBy: supervisor.interruptedBy, backups };
  }
}
