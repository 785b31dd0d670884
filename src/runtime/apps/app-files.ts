import { textOf } from '../git/file-content.js';
import { relativeTo } from '../model/paths.js';
import type { App } from '../model/project.js';
import { gitignoreTest, inScope, type PathTest } from '../model/scope.js';
import type { Entry, Snapshot } from '../model/snapshot.js';
import type { Workspace } from '../sentinel/workspace.js';
import { stacksNamed } from '../stacks/index.js';
import type { Stack, TestConventions } from '../stacks/stack.js';

/** An app's files, as its stacks see them. Paths are from the repo root. */
export class AppFiles {
  readonly stacks: Stack[];
  private readonly isExempt: PathTest;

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

  /** The conventions under which the file is a source. */
  conventionsFor(path: string): TestConventions | undefined {
    return this.stacks.find((stack) => stack.tests?.isSource(this.inApp(path)))?.tests;
  }

  /** The plain files among `paths` that are held to the coverage bar. */
  heldToBar(paths: string[]): Entry[] {
    const isHeld = (path: string) =>
      this.conventionsFor(path) ?? this.stacks.some((stack) => stack.isMeasured?.(this.inApp(path)));
    return paths
      .filter((path) => this.owns(path) && isHeld(path) && !this.isExempt(this.inApp(path)))
      .flatMap((path) => this.snapshot.get(path) ?? [])
      .filter((entry) => entry.mode.startsWith('100'));
  }

  /** Whether the source has code, and has not merely been reformatted since it was `before`. */
  async needsTest(source: Entry, before?: Entry): Promise<boolean> {
    const read = (entry: Entry) => textOf(this.workspace.repo, this.workspace.tree, entry);
    const conventions = this.conventionsFor(source.path);
    const text = await read(source);
    if (!conventions?.hasCode(text, this.inApp(source.path))) return false;
    const { withoutLayout } = conventions;
    if (!withoutLayout || !before?.mode.startsWith('100') || before.id === source.id) return true;
    return withoutLayout(await read(before)) !== withoutLayout(text);
  }
}
