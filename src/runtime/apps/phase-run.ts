import { AppFiles } from '../coverage/app-files.js';
import { applyBar } from '../coverage/bar.js';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Check } from '../model/check.js';
import type { Explanation } from '../model/explanation.js';
import { type Outcome, skipped } from '../model/outcome.js';
import { isWithin } from '../model/paths.js';
import type { App, Gate } from '../model/project.js';
import { inScope } from '../model/scope.js';
import { fitting } from '../plan/changed-work.js';
import { appCheck, appStep, ciCheck, sentinelsOf } from '../plan/checks.js';
import { explain } from '../plan/explain.js';
import { appsReadBy } from '../plan/gate-check.js';
import { barKey, barMemo, type Plan, type Planned, type Request } from '../plan/plan.js';
import { selectApps } from '../plan/select.js';
import type { Progress } from '../report/progress.js';
import { installName, installsStand } from '../run/installs.js';
import { prepareGate } from '../run/prepare-gate.js';
import { type Pace, type RunResult, runJobs } from '../run/run-jobs.js';
import { Runner, type SentinelUse } from '../run/runner.js';
import type { Job } from '../run/schedule.js';
import type { Performed } from '../run/session.js';
import type { MemoTable } from '../state/memo.js';
import { performChanged, stepOver } from './perform-changed.js';
import { Readiness } from './readiness.js';

const MOST_REBUILDS = 2;

export interface PhaseOptions extends Pace {
  progress: Progress;
  /** Paths from the root that narrow `format`, `lint` or `test`. */
  paths?: string[];
  /** Runs a failed gate's `fix:`. */
  fix?: boolean;
  /** Gates run even if their content has passed, and just once. */
  freshGates?: boolean;
  /** Outcomes say why their check had to run. */
  verbose?: boolean;
  /** Given the runner before anything starts, such as to interrupt it at a deadline. */
  onStart?(runner: Runner): void;
}

/** Carries out a plan. */
export class PhaseRun {
  readonly request: Request;
  private readonly runner: Runner;
  private readonly readiness: Readiness;
  private readonly bars: MemoTable;
  private readonly performedBefore = new Set<string>();
  private affected: Set<string> | undefined;

  constructor(
    readonly workspace: Workspace,
    private readonly plan: Plan,
    private readonly options: PhaseOptions,
  ) {
    this.request = plan.request;
    this.runner = new Runner(workspace, options.progress);
    this.readiness = new Readiness(this.runner);
    this.bars = barMemo(workspace);
  }

  /** Whether a changed path is among the app's inputs, or those of its dependencies. */
  isAffected(id: string): boolean {
    const { project, view } = this.workspace;
    const { changed } = this.request;
    const touches = (app: App): boolean =>
      view.scopesOf(app.inputs).some((scope) => changed.some((path) => inScope(scope, path)));
    this.affected ??= selectApps(project.apps, { phase: 'changed', changed, everything: false, isDiff: true, touches });
    return this.affected.has(id);
  }

  /**
   * Runs an app's steps with no sentinel. `if-needed` builds its dependencies only when the steps fail in a checkout
   * where those were never built, and then tries again.
   */
  async runSteps(app: App, check: Check, builds: 'first' | 'if-needed' | 'never'): Promise<Performed> {
    const obstacle = await this.readiness.prepare(app, check, builds === 'first');
    if (obstacle) return { outcome: obstacle };
    const performed = await this.runner.run(check);
    await this.readiness.noteRun(app, performed);
    const { outcome } = performed;
    if (outcome.status !== 'fail' || !('step' in outcome.reason)) return performed;
    const { kind, step: failedStep } = outcome.reason;
    const mayLackBuild =
      kind === 'exit' && failedStep !== 'format' && app.needs.some((id) => !this.readiness.wasEverBuilt(id));
    if (builds === 'if-needed' && mayLackBuild) return this.runSteps(app, check, 'first');
    const coveredWholeApp = check.steps.some((step) => step.name === failedStep && step.argv.length === 1);
    if (coveredWholeApp && failedStep !== 'changed')
      await this.runner.revoke(sentinelsOf(this.workspace.repo.root, app));
    return performed;
  }

  /** `--force` holds for a check's first turn; after a rewrite, a pass for the new content will do. */
  private sentinelUse(check: Check): SentinelUse {
    // A Make target may leave files that git sees, and its plan has looked at the sentinel already.
    if (check.kind === 'target' || (check.kind !== 'app' && this.options.freshGates)) return 'once';
    const isFirstTurn = this.performedBefore.size < this.performedBefore.add(check.id).size;
    return this.request.force && isFirstTurn ? 'force' : 'use';
  }

  /** When a dependency changes under the check, it is built again before the check goes on. */
  private async runOnBuilds(check: Check, use: SentinelUse, app?: App): Promise<Performed> {
    const { runner, readiness, workspace } = this;
    const { needs } = app ?? check;
    for (let rebuilds = 0; ; rebuilds++) {
      const performed = await runner.runWithSentinel(check, use, {
        buildsStand: readiness.buildsStand(needs),
        installsStand: () => !app || installsStand(workspace, app),
      });
      if (!performed.lacksBuild || rebuilds === MOST_REBUILDS) return performed;
      const unbuilt = await readiness.firstUnbuildable(needs);
      if (unbuilt) return { outcome: skipped(check, { kind: 'needs', check: unbuilt }) };
    }
  }

  private async performCi(app: App, check: Check): Promise<Outcome> {
    const { runner, workspace, request } = this;
    const use = this.sentinelUse(check);
    let performed = use === 'use' ? await runner.reuse(check) : undefined;
    if (!performed) {
      const obstacle = await this.readiness.prepare(app, check, true);
      if (obstacle) return obstacle;
      performed = await this.runOnBuilds(check, use, app);
      await this.readiness.noteRun(app, performed);
      // The root keeps a pass of its own for an edited stub.
      const failedUnderStub = request.fromApp && app.editedStubs.includes('ci') && performed.outcome.status === 'fail';
      if (failedUnderStub) await runner.revoke(sentinelsOf(workspace.repo.root, app));
    }
    if (!request.base || app.coverage === 'off') return performed.outcome;
    if (check.inputs !== app.inputs) {
      // An edited stub leaves the coverage with the pass of the four steps, if it runs them at all.
      const inner = await runner.peek(ciCheck(workspace.repo.root, app));
      if (!inner) return performed.outcome;
      performed = { ...performed, coverage: inner.coverage };
    }
    const outcome = await applyBar(
      workspace,
      new AppFiles(workspace, app, workspace.view.snapshot),
      performed,
      request.base,
    );
    const fingerprint = runner.decidedFor.get(check.id);
    if (fingerprint && outcome.status !== 'fail') this.bars.set(barKey(fingerprint, request.base), 'met');
    return outcome;
  }

  private async performStep(app: App): Promise<Outcome> {
    const { workspace, request, options } = this;
    const { phase, base } = request;
    const own = options.paths?.filter((path) => app.inputs.own.some((scope) => inScope(scope, path)));
    const extent = !own?.length || own.some((path) => isWithin(app.dir, path)) ? 'all' : fitting(own);
    const check = appCheck(app, stepOver(workspace.repo.root, app, phase, extent));
    const performed = await this.runSteps(
      app,
      check,
      phase === 'format' ? 'never' : phase === 'lint' ? 'if-needed' : 'first',
    );
    if (phase !== 'test' || !base || extent !== 'all') return performed.outcome;
    return applyBar(workspace, new AppFiles(workspace, app, workspace.view.snapshot), performed, base);
  }

  private async performDependencies(app: App): Promise<Outcome> {
    const check = { ...appCheck(app, [appStep(this.workspace.repo.root, app, 'dependencies')]), locks: [] };
    const options = {
      checkoutLocks: app.installs.map(installName).sort(),
      onPass: () => this.readiness.noteInstalled(app),
    };
    return this.readiness.lacksScripts(app) ?? (await this.runner.run(check, options)).outcome;
  }

  /** A gate, the repo check or a Make target. */
  private async performOther(check: Check, gate?: Gate): Promise<Outcome> {
    const { runner, workspace, readiness } = this;
    const use = this.sentinelUse(check);
    const reused = use === 'use' && (await runner.reuse(check));
    if (reused) return reused.outcome;
    await readiness.installAll(gate ? appsReadBy(workspace, gate) : workspace.project.apps);
    const unbuilt = await readiness.firstUnbuildable(check.needs);
    if (unbuilt) return skipped(check, { kind: 'needs', check: unbuilt });
    const ready = gate ? await prepareGate(runner, gate, check, Boolean(this.options.fix)) : check;
    return 'status' in ready ? ready : (await this.runOnBuilds(ready, use)).outcome;
  }

  private perform({ check, app, gate }: Planned): Promise<Outcome> {
    const { phase } = this.request;
    if (!app) return this.performOther(check, gate);
    if (phase === 'ci') return this.performCi(app, check);
    if (phase === 'changed') return performChanged(this, app);
    return phase === 'dependencies' ? this.performDependencies(app) : this.performStep(app);
  }

  async run(): Promise<RunResult> {
    const { runner, plan, options } = this;
    const jobs = plan.items.map((item): Job => {
      if (item.settled && item.fingerprint) runner.decidedFor.set(item.check.id, item.fingerprint.id);
      return { check: item.check, settled: item.settled, perform: () => this.perform(item) };
    });
    const reasons = new Map<string, Explanation>();
    for (const item of options.verbose && plan.request.phase === 'ci' ? plan.items : []) {
      if (!item.settled) reasons.set(item.check.id, await explain(this.workspace, plan.request, item));
    }
    options.onStart?.(runner);
    const result = await runJobs(runner, jobs, options);
    this.bars.save();
    return { ...result, outcomes: result.outcomes.map((one) => ({ ...one, why: reasons.get(one.check.id) })) };
  }
}
