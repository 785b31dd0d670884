import { inDir, ROOT } from '../../../runtime/model/paths.js';
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { MANIFEST, manifestIn } from '../../../runtime/stacks/javascript-workspace.js';
import type { Setup } from '../detector.js';
import type { Wanted } from './additions.js';
import { declaredIn, foldersInReach, type Package, type PackageApp, pathFrom } from './package.js';
import { type Command, type MappedScript, throughManager } from './script-commands.js';
import { ASSIGNMENT, programOf } from './shell-words.js';

/** One step of one app: its line in the plan, and what its script runs. */
export interface StepPlan extends Pick<Setup, 'configFiles' | 'leavesBehind' | 'coverage' | 'manualGates' | 'notes'> {
  tool: string;
  why: string;
  /** Lines of sh for the whole app. With none, the step has nothing to do. */
  whole: string[];
  /** Lines of sh for given paths. Absent when `whole` serves for both. */
  paths?: string[];
  /** The commands behind those lines. */
  commands: Command[];
  /** The package scripts that the commands come from. */
  scripts?: string[];
  /** The package in whose folder they run, when that is not the app's. */
  runsIn?: Package;
  wanted?: Wanted[];
  /** More values for the step's template. */
  values?: Record<string, unknown>;
}

/** How a tool is told to leave a folder out: the text before and after the folder's name, in one argument. */
export type Exclusion = [before: string, after: string];

const PACKAGES: Record<string, string> = { biome: '@biomejs/biome', tsc: 'typescript' };

export function packageOf(program: string): string {
  return Object.hasOwn(PACKAGES, program) ? (PACKAGES[program] as string) : program;
}

export function idle(why: string): StepPlan {
  return { tool: 'nothing', why, whole: [], commands: [] };
}

/** The plan's words for a script: the tools in it, or else the script itself. */
export function describeScript({ name, commands }: MappedScript, owner = 'its'): Pick<StepPlan, 'tool' | 'why'> {
  const names = commands.map(({ call, words, script }) =>
    script ? words.join(' ') : (call?.tool ?? programOf(words)),
  );
  return { tool: [...new Set(names)].join(', '), why: `${owner} "${name}" script` };
}

/** A command as one that another program, such as xargs, can start. */
export function spell(words: string[], pkg: Package): string {
  const variables = words.slice(0, words.indexOf(programOf(words)));
  const [program = '', ...args] = words.slice(variables.length);
  const launcher = [];
  if (pkg.manager.isPlugAndPlay && program !== 'yarn') {
    const isOwn = declaredIn(pkg, packageOf(program)) === pkg.dir;
    const isAddedOrShared = !isOwn && (declaredIn(pkg, packageOf(program)) || /^(?:biome|c8|tsc)$/.test(program));
    const isRoot = pkg.dir === pkg.workspace.dir;
    launcher.push(isAddedOrShared && !isRoot ? 'yarn run --top-level --binaries-only' : 'yarn exec');
  }
  const withEnv = variables.some((word) => ASSIGNMENT.test(word)) ? ['env', ...variables] : [];
  return [...withEnv, ...launcher, program, ...args].join(' ');
}

export function mayHoldOthers(app: PackageApp): boolean {
  return app.dir === ROOT || app.nested.length > 0;
}

/** The arguments that leave out nested apps, and the wrapper that adds one for each worktree, which come and go. */
export function leavingOut(
  app: Pick<PackageApp, 'dir' | 'nested'>,
  exclusion: Exclusion | undefined,
): { args: string[]; wrapper: string } {
  if (!exclusion) return { args: [], wrapper: '' };
  const [before, after] = exclusion;
  return {
    args: app.nested.map((folder) => shellQuote(before + folder.replace(/[()[\]{}*?+]/g, '\\$&') + after)),
    wrapper: app.dir === ROOT ? `without_worktrees ${shellQuote(before)} ${shellQuote(after)} ` : '',
  };
}

/** What tells a step that the scripts which it copies have been edited since. */
function copyCheck({ commands, scripts = [] }: StepPlan, pkg: Package): Record<string, unknown> | undefined {
  const copied = new Set(commands.flatMap(({ copiedFrom }) => copiedFrom));
  if (copied.size === 0 || scripts.length === 0) return undefined;
  const names = [...new Set([...scripts, ...copied])].map((name) =>
    name.replace(/[.+?^${}()|[\]\\]/g, '\\$&').replace(/\*+/g, '[^"]*'),
  );
  const pattern = `"(pre|post)?(${names.join('|')})" *: *"([^"\\]|\\\\.)*"`;
  const entries = pkg.files.text(inDir(pkg.dir, MANIFEST))?.match(new RegExp(pattern.replace('"\\]', '"\\\\]'), 'g'));
  return {
    pattern,
    entries: (entries ?? []).map((entry) => entry.replace(/" *: *"/, '": "')).join('\n'),
    fallbacks: scripts.map((name) => throughManager(pkg, name).words.join(' ')),
  };
}

/** The values for a step's template. */
export function stepValues(plan: StepPlan, app: PackageApp): Record<string, unknown> {
  const pkg = plan.runsIn ?? app;
  const { manager, workspace } = pkg;
  const text = [...plan.whole, ...(plan.paths ?? [])].join('\n');
  const programs = [...new Set(plan.commands.map(({ words }) => programOf(words)))];
  const isLocal = (program: string): boolean =>
    program !== manager.name &&
    program !== 'node' &&
    Boolean(declaredIn(pkg, packageOf(program)) || plan.wanted?.some(({ name }) => name === packageOf(program)));
  const local = manager.isPlugAndPlay ? [] : programs.filter(isLocal);
  const checksMeasurer = !manager.isPlugAndPlay && Boolean(Object(plan.values?.measure).program);
  const hasPackages = Object.keys(Object(manifestIn(app.dir, app.files).dependencies)).length > 0;
  const reach = foldersInReach(pkg).filter((dir) => dir === workspace.dir || pkg.files.has(inDir(dir, MANIFEST)));
  const modules = (dir: string): string => inDir(pathFrom(pkg.dir, dir), 'node_modules');
  return {
    ...plan.values,
    idle: `Nothing to do: ${plan.why}`,
    whole: plan.whole.join('\n'),
    paths: plan.paths?.join('\n') === plan.whole.join('\n') ? undefined : plan.paths?.join('\n'),
    moves: plan.runsIn && { to: pathFrom(app.dir, pkg.dir), folder: `./${pathFrom(pkg.dir, app.dir)}/` },
    binFolders:
      manager.isPlugAndPlay || (!checksMeasurer && programs.every((program) => program === manager.name))
        ? []
        : reach.map(modules),
    local,
    global: programs.filter((program) => /^(?:npm|pnpm|yarn|bun)$/.test(program) && !isLocal(program)),
    modules: local.length === 0 && hasPackages && !manager.isPlugAndPlay && modules(workspace.dir),
    copy: copyCheck(plan, pkg),
    checksMeasurer,
    checksPrograms: local.length > 0 || checksMeasurer,
    listsFiles: /^files /m.test(text) || Boolean(plan.values?.noTests),
    skipsWorktrees: text.includes('without_worktrees '),
  };
}
