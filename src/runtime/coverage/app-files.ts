import type { Workspace } from '../fingerprint/workspace.js';
import { addedLines, textOf } from '../git/file-content.js';
import { relativeTo } from '../model/paths.js';
import type { App } from '../model/project.js';
import { gitignoreTest, inScope, type PathTest } from '../model/scope.js';
import type { Entry, Snapshot } from '../model/snapshot.js';
import { stacksNamed } from '../stacks/index.js';
import type { Stack, TestConventions } from '../stacks/stack.js';
import { statementsAround } from './statements.js';
import { Tidied } from './tidied.js';

/** An app's files, as its stacks see them. Paths are from the repo root. */
export class AppFiles {
  readonly stacks: Stack[];
  private readonly isExempt: PathTest;
  private tidied: Tidied | undefined;

  constructor(
    private readonly workspace: Workspace,
    readonly app: App,
    readonly snapshot: Snapshot,
  ) {
    this.stacks = stacksNamed(app.stacks);
    this.isExempt = app.untested.length > 0 ? gitignoreTest(app.untested) : () => false;
  }

  owns(path: string): boolean {
    return this.app.inputs.own.some((scope) => inScope(scope, path));
  }

  inApp(path: string): string {
    return relativeTo(this.app.dir, path);
  }

  /** What a merge brings in was held to the bar when it was committed. */
  isIncoming(path: string): boolean {
    return this.workspace.tree.incoming.has(path);
  }

  /** The conventions under which the file is a source. */
  conventionsFor(path: string): TestConventions | undefined {
    return this.stacks.find((stack) => stack.tests?.isSource(this.inApp(path)))?.tests;
  }

  /** The plain files among `paths` that are held to the coverage threshold. */
  heldToBar(paths: string[]): Entry[] {
    const isHeld = (path: string) =>
      this.conventionsFor(path) ?? this.stacks.some((stack) => stack.isMeasured?.(this.inApp(path)));
    return paths
      .filter((path) => this.owns(path) && isHeld(path) && !this.isExempt(this.inApp(path)))
      .filter((path) => !this.isIncoming(path))
      .flatMap((path) => this.snapshot.get(path) ?? [])
      .filter((entry) => entry.mode.startsWith('100'));
  }

  /** Whether what is held to the bar has code, and has not merely been reformatted by the app's steps since it was `before`. */
  async needsTest(source: Entry, before?: Entry, isInReport = false): Promise<boolean> {
    const { repo, tree } = this.workspace;
    this.tidied ??= new Tidied(repo);
    if (before && this.tidied.leads(before.id, source.id)) return false;
    // With no conventions to tell whether a file has code, the coverage report decides.
    const conventions = this.conventionsFor(source.path);
    if (!conventions) return isInReport;
    const text = await textOf(repo, tree, source);
    const hasCode = (some: string): boolean => conventions.hasCode(some, this.inApp(source.path));
    if (!hasCode(text)) return false;
    if (this.app.coverage !== 'changed-lines' || isInReport || !before) return true;
    return hasCode(statementsAround(text, source.path, await addedLines(repo, tree, before, source)));
  }
}
