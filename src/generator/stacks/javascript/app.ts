import { existsSync } from 'node:fs';
import { readText } from '../../../runtime/config/repo-files.js';
import { scriptFolders } from '../../../runtime/model/layout.js';
import { inDir } from '../../../runtime/model/paths.js';
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import {
  type AppFacts,
  foldersInReach,
  openApp,
  type PackageApp,
} from '../../../runtime/stacks/javascript-steps/package.js';
import { isConfigured } from '../../../runtime/stacks/javascript-steps/source-steps.js';
import { CODE } from '../../../runtime/stacks/javascript-tests.js';
import { dependenciesIn, type Workspace, workspaceOf } from '../../../runtime/stacks/javascript-workspace.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import { BIOME } from '../../../runtime/tools/javascript/biome.js';
import { PACKAGE_TOOLS } from '../../../runtime/tools/javascript/index.js';
import type { Language } from '../../../runtime/tools/javascript/tool.js';
import type { OwnCheck, OwnCommand } from '../../checks/own-check.js';
import { isCheckedInCi, ownChecks, ownCommands } from '../../checks/own-checks.js';
import type { DetectionContext } from '../detector.js';
import { type ChosenManager, managerOf } from './manager.js';

/** An app as the generator sees it: what a step knows, and the rest of the repo. */
export interface DetectedApp extends PackageApp {
  files: RepoFiles;
  workspace: Workspace;
  manager: ChosenManager;
  nested: string[];
  hasDependents: boolean;
  /** The repo's checks that concern it, and all of the commands. */
  checks: OwnCheck[];
  commands: OwnCommand[];
  /** It has checks of its own, whether or not we know their tools. */
  hasChecks: boolean;
  /** CI checks it, in ways that we can follow. So a script that CI does not reach is no check. */
  followsCi: boolean;
  /** CI checks members of its workspace one by one, so what it leaves out here is left out on purpose. */
  isBesideCi: boolean;
  keepsTypeCheck: boolean;
  /** What a script of its own, or of the root's, does beyond checking. */
  harmIn(script: string, holder: { dir: string }): string | undefined;
}

/** A plain version would fail the repo's lint, and pnpm reorders the whole file when it adds to a catalog. */
export function enforcesCatalog({ dir }: Workspace, files: RepoFiles): boolean {
  const declared = dependenciesIn(dir, files);
  return ['eslint-plugin-pnpm', '@antfu/eslint-config'].some((name) => String(declared[name]).startsWith('catalog:'));
}

/** What CI may run checks through, where we could not follow it. */
const HIDES_SCRIPTS =
  /^(?:\S+ ){0,2}(?:turbo|nx|lerna|moon|lage|wsrun|rush|ultra|\S*bin\/(?:ci|snuff))(?: |$)|^(?:npm|pnpm|yarn|bun) (?:run )?\$/;
const OTHER_LINTERS = ['.jshintrc', 'tslint.json', 'dprint.json', '.dprint.json', 'rome.json'];

function hasLinterSettings(app: PackageApp): boolean {
  return (
    PACKAGE_TOOLS.some(
      (tool) => tool.kind === 'source' && tool.packageName !== BIOME.name && isConfigured(tool, app),
    ) || foldersInReach(app).some((dir) => OTHER_LINTERS.some((name) => app.files.has(inDir(dir, name))))
  );
}

/** Once a build step may fall back on tsc, giving the app a test script must not take that away. */
function hasTypeCheckAlready(dir: string, root: string): boolean {
  const scripts = scriptFolders(dir).map((folder) => readText(`${root}/${folder}/build`) ?? '');
  return scripts.some((text) => /^package_script typecheck (?!.*--no-fallback)/m.test(text));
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
    isGradual: !context.isNew(dir, CODE),
    getsNoTools: !mayAddTools,
  };
  const app = openApp(dir, files, facts, () => ownFiles);
  const checks = ownChecks(dir, context, 'javascript').filter(
    ({ kind, followsServer }) => kind !== 'test' || !followsServer,
  );
  const commands = ownCommands(dir, context);
  const isCheckedByCi = context.inventory.checks.some(
    (check) =>
      check.trigger === 'ci' &&
      check.language === 'javascript' &&
      workspace.members.has(dir) &&
      workspace.members.has(check.cwd),
  );
  const hasChecks = isCheckedByCi || checks.length > 0 || 'test' in app.scripts || 'lint' in app.scripts;
  const isHidden = commands.some(({ trigger, words }) => trigger === 'ci' && HIDES_SCRIPTS.test(words.join(' ')));
  return {
    ...app,
    exists: (path) => existsSync(`${context.root}/${path}`),
    checks,
    commands,
    hasChecks,
    followsCi: checks.some(({ trigger }) => trigger === 'ci') && !isHidden,
    isBesideCi: isCheckedByCi && !isHidden,
    keepsTypeCheck: hasTypeCheckAlready(dir, context.root),
    harmIn: (script, holder) => context.harmIn(`npm run ${shellQuote(script)}`, holder.dir),
    getsNoBiome: hasChecks || isCheckedInCi(dir, context) || hasLinterSettings(app),
    files,
    workspace,
    manager,
    nested: context.nestedIn(dir),
    hasDependents: context.dependentsOf(dir).length > 0,
    mayAddTools,
  };
}
