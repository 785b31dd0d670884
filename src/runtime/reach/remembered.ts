import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import type { Repo } from '../git/repo.js';
import type { WorkingTree } from '../git/working-tree.js';
import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { foldersAbove } from '../model/paths.js';
import type { App } from '../model/project.js';
import type { AppReach, Subject } from '../model/reach.js';
import type { Scope } from '../model/snapshot.js';
import { readMemo, writeMemo } from '../state/memo.js';
import { RepoNames } from './repo-names.js';
import type { ScannedFiles } from './scanned-files.js';

/** An app's reach, with all that it was worked out from, as in a compiler's depfile. */
interface Answer {
  reach: AppReach;
  /** The folders outside the app whose names were looked at, and the installs that were searched for a module. */
  listed: string[];
  searched: string[];
  /** A digest of those, and of the files that were read. */
  key: string;
}

/** The disk, a commit and a base branch each need one. */
const ANSWERS_PER_APP = 3;

/** Says what each app reaches. It reads text only for an app whose last answers no longer hold. */
export class RememberedReaches {
  private answers: Record<string, Answer[]> | undefined;
  private subjects: Subject[] | undefined;
  private hasNews = false;
  private readonly scopes = new Map<string, Scope>();
  private layout: string | undefined;

  constructor(
    private readonly repo: Repo,
    private readonly apps: App[],
    /** The other checks that have scripts. */
    private readonly others: () => Subject[],
  ) {}

  /** Equal scopes are one object, so that each is hashed and watched once. */
  private interned({ reach }: Answer): AppReach {
    for (const named of [...reach.own.paths, ...reach.dependents.paths]) {
      named[0] = getOrMake(this.scopes, JSON.stringify(named[0]), () => named[0]);
    }
    return reach;
  }

  private keyOf(app: Subject, snapshot: LayeredSnapshot, names: RepoNames, answer: Answer): string {
    this.layout ??= digestOf(
      this.apps.map((one) => [one.dir, one.packageNames, one.outputs.published, one.installs.map(({ dir }) => dir)]),
    );
    const { own, dependents } = this.interned(answer);
    const reached = [...own.paths, ...dependents.paths].map(([scope]) => scope);
    // Without its patterns, an app's folder is hashed as a range of bytes.
    const folders = app.inputs.own.map((scope) =>
      scope.inert || scope.except ? { path: scope.path, without: scope.without } : scope,
    );
    return digestOf([
      [this.layout, names.absent, app.inputs.settings, app.inputs.own, app.needs],
      [...folders, ...app.inputs.shared, ...reached].map((scope) => snapshot.digest(scope)),
      [names.ignoredIn(app), ...[...foldersAbove(app.dir), ...answer.listed].map((folder) => names.digestOf(folder))],
      answer.searched.map((install) => names.digestOfModules(install)),
    ]);
  }

  /** By the check's id. */
  async of(tree: WorkingTree, snapshot: LayeredSnapshot): Promise<Map<string, AppReach>> {
    const reaches = new Map<string, AppReach>();
    this.subjects ??= [...this.apps, ...this.others()];
    if (this.subjects.length === 0) return reaches;
    this.answers ??= readMemo<Record<string, Answer[]>>(this.repo.stateDir, 'reach') ?? {};
    const names = new RepoNames(snapshot, tree, this.apps);
    let scanned: ScannedFiles | undefined;
    for (const app of this.subjects) {
      const known = Object.hasOwn(this.answers, app.id) ? (this.answers[app.id] as Answer[]) : [];
      let answer = known.find((one) => one.key === this.keyOf(app, snapshot, names, one));
      if (!answer) {
        const { ReachFinder, ScannedFiles } = await import('./scanner.js');
        scanned ??= new ScannedFiles(this.repo, tree, snapshot);
        const doubts = scanned.doubts;
        const finder = new ReachFinder(app, snapshot, names, scanned);
        const reach = await finder.find();
        answer = { reach, listed: [...finder.resolver.listed], searched: [...finder.resolver.searched], key: '' };
        answer.key = this.keyOf(app, snapshot, names, answer);
        scanned.release(app.dir);
        if (scanned.doubts === doubts) this.answers[app.id] = [answer, ...known].slice(0, ANSWERS_PER_APP);
        this.hasNews = true;
      }
      reaches.set(app.id, answer.reach);
    }
    scanned?.save();
    return reaches;
  }

  save(): void {
    const kept = this.hasNews && this.subjects?.map(({ id }) => [id, this.answers?.[id] ?? []]);
    if (kept) writeMemo(this.repo.stateDir, 'reach', Object.fromEntries(kept));
    this.hasNews = false;
  }
}
