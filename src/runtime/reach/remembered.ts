import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import type { Repo } from '../git/repo.js';
import type { WorkingTree } from '../git/working-tree.js';
import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { foldersAbove, ROOT } from '../model/paths.js';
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

interface Memo {
  /** By the check's id, newest first. */
  answers: Record<string, Answer[]>;
  /** For a digest of a whole checkout, the key of each check's answer. A commit changes neither. */
  checkouts: [digest: string, keys: string[]][];
}

/** The disk, a commit and a base branch each need one. */
const KEPT = 3;

/** Says what each app reaches. It reads text only for an app whose last answers no longer hold. */
export class RememberedReaches {
  private memo: Memo | undefined;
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
      this.apps.map((one) => [
        one.dir,
        one.packageNames,
        one.outputs.published,
        one.needs,
        one.installs.map(({ dir, isolation }) => [dir, isolation]),
      ]),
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

  private answersFor({ id }: Subject): Answer[] {
    const { answers = {} } = this.memo ?? {};
    return Object.hasOwn(answers, id) ? (answers[id] as Answer[]) : [];
  }

  /** Each subject's answer, and whether no file was in doubt. */
  private async findAll(
    subjects: Subject[],
    tree: WorkingTree,
    snapshot: LayeredSnapshot,
  ): Promise<[Answer[], boolean]> {
    const names = new RepoNames(snapshot, tree, this.apps);
    const answers: Answer[] = [];
    let scanned: ScannedFiles | undefined;
    for (const subject of subjects) {
      const known = this.answersFor(subject);
      let answer = known.find((one) => one.key === this.keyOf(subject, snapshot, names, one));
      if (!answer) {
        const { ReachFinder, ScannedFiles } = await import('./scanner.js');
        scanned ??= new ScannedFiles(this.repo, tree, snapshot);
        const { doubts } = scanned;
        const finder = new ReachFinder(subject, snapshot, names, scanned);
        const reach = await finder.find();
        answer = { reach, listed: [...finder.resolver.listed], searched: [...finder.resolver.searched], key: '' };
        answer.key = this.keyOf(subject, snapshot, names, answer);
        scanned.release(subject.dir);
        if (scanned.doubts === doubts) (this.memo as Memo).answers[subject.id] = [answer, ...known].slice(0, KEPT);
      }
      answers.push(answer);
    }
    scanned?.save();
    return [answers, !scanned?.doubts];
  }

  /** By the check's id. */
  async of(tree: WorkingTree, snapshot: LayeredSnapshot): Promise<Map<string, AppReach>> {
    this.subjects ??= [...this.apps, ...this.others()];
    const { subjects } = this;
    if (subjects.length === 0) return new Map();
    this.memo ??= readMemo<Memo>(this.repo.stateDir, 'reach') ?? { answers: {}, checkouts: [] };
    const settings = subjects.map(({ id, inputs }) => [id, inputs.settings, inputs.own]);
    const checkout = digestOf([
      snapshot.digest({ path: ROOT }),
      tree.ignored,
      tree.absent,
      [...tree.passedOver],
      settings,
    ]);
    const [, keys = []] = this.memo.checkouts.find(([digest]) => digest === checkout) ?? [];
    let answers = subjects.flatMap((one, index) => this.answersFor(one).find(({ key }) => key === keys[index]) ?? []);
    if (answers.length < subjects.length) {
      const [found, mayBeKept] = await this.findAll(subjects, tree, snapshot);
      answers = found;
      const others = this.memo.checkouts.filter(([digest]) => digest !== checkout).slice(0, KEPT - 1);
      if (mayBeKept) this.memo.checkouts = [[checkout, found.map(({ key }) => key)], ...others];
      this.hasNews = true;
    }
    return new Map(subjects.map(({ id }, index) => [id, this.interned(answers[index] as Answer)]));
  }

  save(): void {
    if (!this.hasNews || !this.memo) return;
    const answers = Object.fromEntries((this.subjects ?? []).map((one) => [one.id, this.answersFor(one)]));
    writeMemo(this.repo.stateDir, 'reach', { ...this.memo, answers });
    this.hasNews = false;
  }
}
