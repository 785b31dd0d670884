import { existsSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { parseLcov } from '../coverage/lcov.js';
import type { Repo } from '../git/repo.js';
import type { Check, Step } from '../model/check.js';
import type { FailReason, LogRange, Outcome, StepFault } from '../model/outcome.js';
import type { Coverage } from '../model/pass.js';
import { isWithin, ROOT } from '../model/paths.js';
import type { Scope } from '../model/snapshot.js';
import { signalGroup } from '../process/signal-group.js';
import type { Supervisor } from '../process/supervisor.js';
import type { Progress } from '../report/progress.js';
import type { Log } from './log.js';
import { nestingVariables } from './nesting.js';

const LOG_CHECK_MS = 50;
const NOTE = /^snuff: (.{1,80})$/m;

export interface SessionSetting {
  repo: Repo;
  supervisor: Supervisor;
  progress: Progress;
  /** The folders of the locks that are held for the check. */
  locks: string[];
  log: Log;
  /** Runs `work`, and notes what it rewrote in the scopes. */
  tidying<T>(scopes: Scope[], work: () => Promise<T>): Promise<T>;
}

/** What running a check came to. */
export interface Performed {
  outcome: Outcome;
  coverage?: Coverage;
  /** The names of the steps that exited 0. */
  passedSteps?: string[];
  /** It stopped because a dependency has changed since it was built. */
  lacksBuild?: boolean;
}

/** The steps of one check, run while its locks are held, and what they leave behind. */
export class Session {
  coverage: Coverage | undefined;
  private readonly startedAt = performance.now();
  readonly passedSteps = new Set<string>();
  private range: LogRange | undefined;
  private attempts = 1;
  private fixed = false;
  private note: string | undefined;
  private warnings = 0;

  constructor(
    private readonly check: Check,
    private readonly setting: SessionSetting,
  ) {}

  private async spawn(step: Step): Promise<StepFault | undefined> {
    const { repo, supervisor, locks, log } = this.setting;
    const report = step.measuresCoverage ? `${log.path}.lcov` : undefined;
    if (report) rmSync(report, { force: true });
    if (this.range || this.check.steps.length > 1) log.write(`${log.size > 0 ? '\n' : ''}── ${step.name}\n`);
    const range = { path: log.path, start: log.size, dir: relative(repo.root, step.cwd) || ROOT, root: repo.root };
    const { group, ended } = supervisor.start(step, log.fd, {
      ...nestingVariables(step, locks),
      SNUFF_COVERAGE: report,
    });
    const keepToCap = (): void => {
      if (!log.isOverCap) return;
      // Stopped, so that its last words cannot land between our reading of the end and our cut.
      if (group) signalGroup(group, 'SIGSTOP');
      range.start = log.cut(range.start);
      if (group) signalGroup(group, 'SIGCONT');
    };
    const timer = setInterval(keepToCap, LOG_CHECK_MS);
    const fault = await ended.finally(() => clearInterval(timer));
    keepToCap();
    // A step that writes to /dev/stderr with `>` empties the file.
    if (log.size < range.start) range.start = 0;
    this.range = range;
    if (report) this.coverage = this.takeCoverage(report, step.cwd);
    return fault;
  }

  private takeCoverage(report: string, cwd: string): Coverage {
    if (!existsSync(report)) return {};
    const text = readFileSync(report, 'utf8');
    rmSync(report);
    const { root } = this.setting.repo;
    return parseLcov(text, (reported) => {
      const path = resolve(cwd, reported);
      const real = isWithin(path, root) || !existsSync(path) ? path : realpathSync(path);
      return isWithin(real, root) ? relative(root, real) : undefined;
    });
  }

  private readPassingOutput(): void {
    if (this.check.kind !== 'app' && !this.check.warn) return;
    const output = this.setting.log.read(this.range?.start ?? 0).toString();
    if (this.check.kind === 'app') this.note = NOTE.exec(output)?.[1] ?? this.note;
    const warn = this.check.warn && new RegExp(this.check.warn);
    if (warn) this.warnings = output.split(/\r?\n/).filter((line) => warn.test(line)).length;
  }

  /** Runs a step, with its retries and its fix. */
  async run(step: Step): Promise<FailReason | undefined> {
    const { progress, tidying } = this.setting;
    progress.stepStarted(this.check, step);
    let fault = await (step.tidies ? tidying(step.tidies, () => this.spawn(step)) : this.spawn(step));
    const canGoOn = (): boolean => fault !== undefined && fault.kind !== 'interrupted';
    for (this.attempts = 1; canGoOn() && this.attempts <= (step.retries ?? 0); this.attempts++) {
      fault = await this.spawn(step);
    }
    if (canGoOn() && step.fix) {
      await this.spawn(step.fix);
      fault = await this.spawn(step);
      this.fixed = !fault;
    }
    progress.stepEnded(this.check, step, !fault);
    if (fault) {
      this.passedSteps.delete(step.name);
      return { ...fault, step: step.name };
    }
    this.passedSteps.add(step.name);
    this.readPassingOutput();
    return undefined;
  }

  async runAll(): Promise<FailReason | undefined> {
    for (const step of this.check.steps) {
      const reason = await this.run(step);
      if (reason) return reason;
    }
    return undefined;
  }

  conclude(reason: FailReason | undefined): Performed {
    const { check, attempts, fixed, note, warnings, range: log } = this;
    const ran = { check, durationMs: Math.round(performance.now() - this.startedAt), attempts, fixed, log };
    const outcome: Outcome = reason ? { ...ran, status: 'fail', reason } : { ...ran, status: 'pass', note, warnings };
    return { outcome, coverage: this.coverage, passedSteps: [...this.passedSteps] };
  }
}
