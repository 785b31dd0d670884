import { type AppFacts, openApp, type PackageApp } from '../../../runtime/stacks/javascript-steps/package.js';
import { CODE } from '../../../runtime/stacks/javascript-tests.js';
import { dependenciesIn, type Workspace, workspaceOf } from '../../../runtime/stacks/javascript-workspace.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import { BIOME } from '../../../runtime/tools/javascript/biome.js';
import type { Language } from '../../../runtime/tools/javascript/tool.js';
import type { DetectionContext } from '../detector.js';
import { type ChosenManager, managerOf } from './manager.js';

/** An app as the generator sees it: what a step knows, and the rest of the repo. */
export interface DetectedApp extends PackageApp {
  files: RepoFiles;
  workspace: Workspace;
  manager: ChosenManager;
  nested: string[];
  hasDependents: boolean;
}

/** A plain version would fail the repo's lint, and pnpm reorders the whole file when it adds to a catalog. */
export function enforcesCatalog({ dir }: Workspace, files: RepoFiles): boolean {
  const declared = dependenciesIn(dir, files);
  return ['eslint-plugin-pnpm', '@antfu/eslint-config'].some((name) => String(declared[name]).startsWith('catalog:'));
}

const toolsInWorkspace = new WeakMap<Workspace, boolean>();

function sitsBesideOtherTools(dir: string, workspace: Workspace, files: RepoFiles): boolean {
  const hasTools = (member: string): boolean =>
    ['prettier', 'eslint'].some((tool) => tool in dependenciesIn(member, files));
  const found = toolsInWorkspace.get(workspace) ?? [...workspace.members].some(hasTools);
  toolsInWorkspace.set(workspace, found);
  return found && !hasTools(dir) && !(BIOME.name in dependenciesIn(dir, files));
}

export function detectApp(dir: string, language: Language, context: DetectionContext): DetectedApp {
  const { files } = context;
  const workspace = workspaceOf(dir, files);
  const manager = managerOf(workspace, files, context.mayAddTools);
  const ownFiles = context.filesOf(dir);
  const isOnlySettings = workspace.members.has(dir) && !ownFiles.some((path) => CODE.test(path));
  const mayAddTools = context.mayAddTools && !isOnlySettings && !enforcesCatalog(workspace, files);
  const facts: AppFacts = {
    language,
    manager,
    workspaceRoot: workspace.members.size > 0 ? workspace.dir : undefined,
    isGradual: sitsBesideOtherTools(dir, workspace, files),
    getsNoTools: !mayAddTools,
  };
  return {
    ...openApp(dir, files, facts, () => ownFiles),
    files,
    workspace,
    manager,
    nested: context.nestedIn(dir),
    hasDependents: context.dependentsOf(dir).length > 0,
    mayAddTools,
  };
}
