import { isAbsent } from '../git/working-tree.js';
import type { Check } from '../model/check.js';
import { digest } from '../model/digest.js';
import { failed, type Outcome, skipped } from '../model/outcome.js';
import type { App } from '../model/project.js';
import { appCheck, appStep, sentinelsOf } from '../plan/checks.js';
import { installName, isInstalled, noteInstalled } from '../run/installs.js';
import type { Runner } from '../run/runner.js';
import type { Performed } from '../run/session.js';
import { targetsOf } from '../run/vouch.js';
import { readMemo, writeMemo } from '../state/memo.js';
import { statOf } from '../state/stamp.js';

/** What stands in the way, if anything. */
type Obstacle = Promise<Outcome | undefined>;

interface Build {
  /** The fingerprint of the content that it was made from, if that is known. */
  from: string | undefined;
  ok: Promise<boolean>;
}

/** Gets apps ready for their steps. A run makes each install once, and builds each content of a dependency once. */
export class Readiness {
  private readonly installs = new Map<string, Obstacle>();
  private readonly builds = new Map<string, Build>();
  private readonly root: string;

  constructor(private readonly runner: Runner) {
    this.root = runner.workspace.repo.root;
  }

  /** What an install or a build wrote must not be taken for a change in the middle of someone's steps. */
  private async absorbWrites(app: App): Promise<void> {
    const { watch, workspace } = this.runner;
    await watch.look(targetsOf(workspace.view, app.inputs).filter((target) => watch.isFollowed(target)));
  }

  private async runInstall(app: App): Obstacle {
    const { workspace } = this.runner;
    const isDone = (): boolean => app.installs.every((install) => isInstalled(workspace, install));
    if (isDone()) return undefined;
    const step = { ...appStep(this.root, app, 'dependencies', ['--install']), name: 'install' };
    const check = { ...appCheck(app, [step]), locks: [] };
    const { outcome } = await this.runner.run(check, {
      logName: `${app.id} install`,
      checkoutLocks: app.installs.map(installName).sort(),
      unless: (waited) => (waited && isDone() ? { outcome: skipped(check, { kind: 'unchanged' }) } : undefined),
      onPass: () => this.noteInstalled(app),
    });
    await this.absorbWrites(app);
    return outcome.status === 'fail' ? outcome : undefined;
  }

  noteInstalled(app: App): void {
    for (const install of app.installs) noteInstalled(this.runner.workspace, install);
  }

  lacksScripts(app: App): Outcome | undefined {
    if (statOf(`${this.root}/${app.scripts}`)) return undefined;
    const message = 'it has no scripts yet. Run create-snuff-bins to write them';
    return failed(appCheck(app, []), { kind: 'setup', message });
  }

  async install(app: App): Obstacle {
    const missing = this.lacksScripts(app);
    if (missing) return missing;
    const names = app.installs.map(installName);
    const unseen = names.filter((name) => !this.installs.has(name));
    const installing = unseen.length > 0 ? this.runInstall(app) : undefined;
    for (const name of unseen) this.installs.set(name, installing as Obstacle);
    return (await Promise.all(names.map((name) => this.installs.get(name)))).find(Boolean);
  }

  /** For checks that may use any app's tools. Whatever cannot be installed shows up in their own failure. */
  async installAll(apps: App[]): Promise<void> {
    for (const app of apps) if (!isAbsent(this.runner.workspace.tree, app.dir)) await this.install(app);
  }

  private async contentOf(id: string): Promise<string> {
    const { view, apps } = this.runner.workspace;
    return (await view.fingerprint((apps.get(id) as App).inputs)).id;
  }

  private noteBuilt(app: App): void {
    if (!this.hasDependents(app) || this.wasEverBuilt(app.id)) return;
    writeMemo(this.runner.workspace.repo.stateDir, `built-${digest(app.id)}`, true);
  }

  /** Learns from an app's own run whether it is built, so that its dependents do not build it again. */
  async noteRun(app: App, { outcome, passedSteps }: Performed): Promise<void> {
    const ok = Boolean(passedSteps?.includes('build'));
    if (!ok && !(outcome.status === 'fail' && 'step' in outcome.reason && outcome.reason.step === 'build')) return;
    const from = outcome.check.inputs ? this.runner.decidedFor.get(app.id) : await this.contentOf(app.id);
    this.builds.set(app.id, { from, ok: Promise.resolve(ok) });
    if (ok) this.noteBuilt(app);
  }

  private hasDependents(app: App): boolean {
    return this.runner.workspace.project.apps.some((other) => other.needs.includes(app.id));
  }

  /** Whether the app's build has ever run in this checkout. */
  wasEverBuilt(id: string): boolean {
    return readMemo(this.runner.workspace.repo.stateDir, `built-${digest(id)}`) === true;
  }

  private async runBuild(app: App): Promise<boolean> {
    const { runner } = this;
    if (isAbsent(runner.workspace.tree, app.dir)) return true;
    // Unwinds a long chain of dependencies through the task queue.
    await undefined;
    if (await this.firstUnbuildable(app.needs)) return false;
    const obstacle = await this.install(app);
    const check = appCheck(app, [appStep(this.root, app, 'build')]);
    const performed = obstacle ? { outcome: obstacle } : await runner.run(check, { logName: `${app.id} build` });
    const { outcome } = performed;
    if (outcome.status === 'pass') this.noteBuilt(app);
    if (outcome.status === 'fail') runner.overruled.set(app.id, { ...outcome, check });
    if (outcome.status === 'fail' && !obstacle) await runner.revoke(sentinelsOf(this.root, app));
    await this.absorbWrites(app);
    return outcome.status === 'pass';
  }

  /** Builds the apps, after their own dependencies. Returns the first that could not be built. */
  async firstUnbuildable(ids: string[]): Promise<string | undefined> {
    for (const id of ids) {
      const app = this.runner.workspace.apps.get(id);
      if (!app) continue;
      const from = await this.contentOf(id);
      if (this.builds.get(id)?.from !== from) this.builds.set(id, { from, ok: this.runBuild(app) });
      if (!(await this.builds.get(id)?.ok)) return id;
    }
    return undefined;
  }

  /** Returns a test of whether the builds that these apps have now are still those of their content. */
  buildsStand(ids: string[]): () => Promise<boolean> {
    const builds = ids.map((id) => ({ id, build: this.builds.get(id) }));
    return async () => {
      for (const { id, build } of builds) {
        if (build && !((await build.ok) && build.from === (await this.contentOf(id)))) return false;
      }
      return true;
    };
  }

  /** Builds the app's dependencies, if asked to, and installs it. The outcome, if any, is the check's. */
  async prepare(app: App, check: Check, buildsDependencies: boolean): Obstacle {
    // The run that called the app's edited stub has seen to its dependencies.
    const unbuilt = buildsDependencies && !this.runner.isInside(check) && (await this.firstUnbuildable(app.needs));
    if (unbuilt) return skipped(check, { kind: 'needs', check: unbuilt });
    const obstacle = await this.install(app);
    return obstacle && { ...obstacle, check };
  }
}
