import { builtinModules } from 'node:module';
import { PNPM_WORKSPACE, scriptFolders } from '../model/layout.js';
import { inDir, nameOf } from '../model/paths.js';
import type { Install, LifecycleScript } from '../model/project.js';
import { splitCommands, unquote } from '../tools/javascript/shell-words.js';
import { RUNS_MEMBERS } from './javascript-steps/script-calls.js';
import {
  dependenciesIn,
  fieldsOf,
  LOCKFILES,
  localDependencies,
  MANIFEST,
  type ManagerName,
  manifestIn,
  type Workspace,
} from './javascript-workspace.js';
import { anySourceOf, namesPattern } from './lifecycle-sources.js';
import { captures, dependencyPaths, isInRepo, pathsFrom, valueAt } from './manifest-values.js';
import { isHoistedTool, pnpmHoisting } from './pnpm-hoisting.js';
import type { RepoFiles } from './stack.js';

const MANAGER_SETTINGS = [PNPM_WORKSPACE, '.npmrc', '.yarnrc', '.yarnrc.yml', 'bunfig.toml', '.pnpmfile.cjs'];
export const LIFECYCLE = ['preinstall', 'install', 'postinstall', 'prepare'];
/** Commands whose result no source changes. Patches have a new install to themselves. */
const READS_NO_SOURCE =
  /^(?:husky|only-allow|lefthook|simple-git-hooks|is-ci|patch-package|playwright|git config|echo|true|exit|mkdir|rm)\b/;
const LAUNCHER = /^(?:(?:npx|bunx|pnpm|yarn)(?: exec| dlx| -y| --yes)? )?/;
const CODE = String.raw`\.[cm]?[jt]sx?$`;

export const UNREAD_BY_INSTALL = {
  [MANIFEST]:
    /^(?!name|bin|directories|os|cpu|libc|\w*[dD]ependencies|overrides|resolutions|workspaces|catalog|packageManager|(?:devE|e)ngines|pnpm|installConfig|allowScripts)/,
  'package-lock.json': /^(?:packages\.\.)?version$/,
};

/** A program that loads only Node's own modules, and lists no folder, reads data files and the code that it names. */
function readByProgram(command: string, path: string, text: string | undefined): string {
  const loaded = captures(text, /(?:\bfrom|\bimport|\brequire)\s*\(?\s*["'`]?([^"'`\s)]*)/g);
  const isPlain = loaded.every((name) => /^(?:node:|\.meta)/.test(name) || builtinModules.includes(name));
  const isOpen = !text || !isPlain || /readdir|opendir|glob|child_process|\bcp(?:Sync)?\(/.test(text);
  const sources = `${isOpen ? '' : `(?!.*${CODE})`}${anySourceOf(`${command} ${text}`)}`;
  return `${sources}|${namesPattern(`${nameOf(path)} ${text}`)}`;
}

/** A workspace's root that is no app has no step, though its script may only start those of its members. */
function isBuiltByStep(dir: string, script: string, files: RepoFiles): boolean {
  const isRoot = 'workspaces' in manifestIn(dir, files) || files.has(inDir(dir, PNPM_WORKSPACE));
  return !isRoot || RUNS_MEMBERS.test(script) || scriptFolders(dir).some((folder) => files.has(`${folder}/build`));
}

/** The patterns of the files that a script may read. */
function readByScript(name: string, dir: string, files: RepoFiles, callers: string[] = []): string[] {
  const scripts = fieldsOf(manifestIn(dir, files).scripts);
  const text = scripts[name];
  if (typeof text !== 'string' || callers.includes(name)) return [];
  const commands = splitCommands(text.replace(/\|\||;/g, '&&')) ?? [[text]];
  return commands.flatMap((words) => {
    const line = words.map(unquote).join(' ');
    const called = /^(?:npm|pnpm|yarn|bun)(?: run)?(?: -s| --silent)? (\S+)$/.exec(line)?.[1] ?? '';
    // The build step runs that one, and has its outputs current for whatever reads them.
    if ((called === 'build' || text === scripts.build) && isBuiltByStep(dir, `${scripts.build}`, files)) return [];
    if (called in scripts) {
      return ['pre', '', 'post'].flatMap((hook) => readByScript(hook + called, dir, files, [...callers, name]));
    }
    const command = line.replace(LAUNCHER, '');
    if (READS_NO_SOURCE.test(command) && !/[>$`]/.test(command)) return [];
    if (/^prisma generate\b/.test(command)) return String.raw`\.prisma$|prisma\.config\.`;
    const [program] = pathsFrom(dir, captures(command, /^node (\S+\.[cm]?js)(?: |$)/g));
    return [
      program ? readByProgram(command, program, files.text(program)) : anySourceOf(command),
      namesPattern(command),
    ];
  });
}

function scriptsOf(folders: Iterable<string>, manager: string, names: string[], files: RepoFiles): LifecycleScript[] {
  return [...folders].flatMap((dir) => {
    const scripts = fieldsOf(manifestIn(dir, files).scripts);
    return names.flatMap((name) => {
      if (!(name in scripts)) return [];
      const reads = readByScript(name, dir, files).join('|');
      // A script that it calls may be any of the package's.
      const text = /\b(?:npm|pnpm|yarn|bun|run)\b/.test(`${scripts[name]}`) && reads ? scripts : scripts[name];
      return { dir, argv: [manager, 'run', name], text: JSON.stringify(text), reads };
    });
  });
}

function installCommand(lockedBy: ManagerName | undefined, hasPackageLock: boolean): string[] {
  if (!lockedBy) return ['npm', 'install', '--no-package-lock'];
  if (lockedBy !== 'npm') return [lockedBy, 'install', '--frozen-lockfile'];
  // From npm 12, `npm ci` refuses a package that has only npm-shrinkwrap.json.
  return hasPackageLock ? ['npm', 'ci'] : ['npm', 'install', '--no-save'];
}

/** The workspace's packages and those that they name by path, dependencies first. */
function packagesOf({ dir, members }: Workspace, files: RepoFiles): string[] {
  const seen = new Set<string>();
  const visit = (folder: string): string[] => {
    if (seen.has(folder) || !isInRepo(folder) || !files.has(inDir(folder, MANIFEST))) return [];
    seen.add(folder);
    return [...localDependencies(folder, files).flatMap(visit), folder];
  };
  return [...members, dir].flatMap(visit);
}

function isolationOf({ dir, manager, packages }: Workspace, settings: string, files: RepoFiles): Install['isolation'] {
  if (manager !== 'pnpm' || pnpmHoisting(settings) === 'all') return undefined;
  const hoisted = [...packages].flatMap(([name, folder]) => (isHoistedTool(name) ? folder : []));
  return { seenByAll: [...localDependencies(dir, files), ...hoisted] };
}

function readInstall(workspace: Workspace, files: RepoFiles): Install {
  const { dir, members, packages, manager = 'npm' } = workspace;
  const here = (name: string): string => inDir(dir, name);
  const folders = [dir, ...members];
  const all = packagesOf(workspace, files);
  const [lockfile, lockedBy] = Object.entries(LOCKFILES).find(([name]) => files.has(here(name))) ?? [];
  const steps = folders.flatMap((at) => scriptFolders(at).map((folder) => `${folder}/dependencies`));
  const settings = [...MANAGER_SETTINGS.map(here), ...steps].map((path) => files.text(path)).join('\n');
  const manifests = [...new Set([...folders, ...all])].map((folder) => inDir(folder, MANIFEST));

  const ranges = folders.flatMap((at) =>
    Object.entries(dependenciesIn(at, files)).map(([name, range]) => ({ at, name, range: `${range}` })),
  );
  const linksFolders = manager === 'npm' && !/install-links\W+true/.test(settings);
  const copies = ranges.flatMap(({ at, name, range }) => {
    const isInjected = fieldsOf(valueAt(manifestIn(at, files), 'dependenciesMeta'))[name];
    if (fieldsOf(isInjected).injected) return packages.get(name) ?? [];
    const path = /^(?:file:|(?=[./]))(.+)/.exec(range)?.[1];
    return path && (!linksFolders || /\.t(?:ar|gz|ar\.gz)$/.test(path)) ? dependencyPaths(at, [path]) : [];
  });
  // npm locks the version of every member. The others read one only to see whether it is in a range.
  const ranged = new Set(ranges.flatMap(({ name, range }) => (/\d/.test(range) ? (packages.get(name) ?? []) : [])));
  const versioned = all.filter((at) => ranged.has(at) || (at !== dir && lockedBy === 'npm'));

  const isBerry = manager === 'yarn' && files.text(here('yarn.lock'))?.includes('__metadata');
  const names = /ignore-?scripts\b(?!\W+false)/i.test(settings) ? [] : LIFECYCLE.slice(0, isBerry ? -1 : undefined);
  const scripts = scriptsOf(
    all.filter((at) => manager === 'npm' || at === dir || members.has(at)),
    manager,
    names,
    files,
  );
  const patched = `${files.text(here(MANIFEST))}${settings}`;
  const nodeModules = folders.map((at) => inDir(at, 'node_modules'));
  return {
    dir,
    files: [...manifests, ...[...Object.keys(LOCKFILES), ...MANAGER_SETTINGS].map(here)],
    versions: versioned.map((at) => `${manifestIn(at, files).version}`),
    patches: [
      ...[...folders.map((at) => inDir(at, 'patches')), here('.yarn/patches')],
      ...pathsFrom(dir, captures(patched, /([\w@+./-]+\.patch)\b/g)),
    ],
    copies,
    scripts: scripts.some(({ reads }) => reads) ? scripts : undefined,
    installed: [here('node_modules/.bin'), here('.pnp.cjs'), ...nodeModules],
    environment: {
      layout: 'node_modules',
      folders: nodeModules,
      listedIn: lockfile && lockfile !== 'bun.lockb' ? [here(lockfile), ...manifests] : [],
      keepsRemoved: manager === 'bun',
      treeList: manager === 'npm' && lockfile ? here('node_modules/.package-lock.json') : undefined,
      runsScripts: manager === 'npm' ? 'always' : 'first',
    },
    isolation: isolationOf(workspace, settings, files),
    command: installCommand(lockedBy && manager, files.has(here('package-lock.json'))),
  };
}

const installsRead = new WeakMap<Workspace, Install>();

/** The same for every member of a workspace. */
export function installOf(workspace: Workspace, files: RepoFiles): Install {
  const install = installsRead.get(workspace) ?? readInstall(workspace, files);
  installsRead.set(workspace, install);
  return install;
}
