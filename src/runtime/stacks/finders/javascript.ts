import { foldersAbove, inDir, isWithin } from '../../model/paths.js';
import type { Language } from '../../tools/javascript/tool.js';
import {
  dependenciesIn,
  fieldsOf,
  LOCKFILES,
  localDependencies,
  MANIFEST,
  manifestIn,
  memberGlobs,
  workspaceOf,
} from '../javascript-workspace.js';
import type { RepoFiles } from '../stack.js';
import type { Finder } from './finder.js';

const ENTRY_FOLDERS = ['src', 'lib', 'app', 'pages', 'src/app', 'src/pages'];
const OTHER_PROJECTS = [
  'CMakeLists.txt',
  'Gemfile',
  'pyproject.toml',
  'setup.py',
  'go.mod',
  'Cargo.toml',
  'pom.xml',
  'mix.exs',
];
const ENTRY_STEMS = ['index', 'main', 'app', 'App', 'cli', 'server', 'page'];

function hasEntryFile(dir: string, extensions: string[], files: RepoFiles): boolean {
  const names = ENTRY_STEMS.flatMap((stem) => extensions.map((extension) => `${stem}.${extension}`));
  const folders = ENTRY_FOLDERS.map((folder) => inDir(dir, folder)).filter((at) => !files.has(inDir(at, MANIFEST)));
  return [dir, ...folders].some((folder) => names.some((name) => files.has(inDir(folder, name))));
}

export function languageOf(dir: string, files: RepoFiles): Language {
  if (files.has(inDir(dir, 'tsconfig.json'))) return 'typescript';
  if (hasEntryFile(dir, ['js', 'jsx', 'mjs', 'cjs'], files)) return 'javascript';
  const isTyped = 'typescript' in dependenciesIn(dir, files) || hasEntryFile(dir, ['ts', 'tsx', 'mts'], files);
  return isTyped ? 'typescript' : 'javascript';
}

/** A workspace's root is an app only when it has a product of its own. `main` is no sign: `npm init` writes it. */
export function onlyListsMembers(dir: string, files: RepoFiles): boolean {
  if (memberGlobs(dir, files).length === 0 || workspaceOf(dir, files).members.size === 0) return false;
  const { bin, exports } = manifestIn(dir, files);
  return !bin && !exports && !hasEntryFile(dir, ['js', 'jsx', 'mjs', 'cjs', 'ts', 'tsx', 'mts'], files);
}

/** A bare package that the app around it links in, and checks along with its other sources. */
function isPartOfOuterApp(dir: string, files: RepoFiles): boolean {
  const { scripts, devDependencies } = manifestIn(dir, files);
  const ownSetup = ['tsconfig.json', ...Object.keys(LOCKFILES)];
  if (scripts || devDependencies || ownSetup.some((name) => files.has(inDir(dir, name)))) return false;
  const outer = foldersAbove(dir).find((folder) => files.has(inDir(folder, MANIFEST)));
  if (!outer || onlyListsMembers(outer, files) || !localDependencies(outer, files).includes(dir)) return false;
  return 'lint' in fieldsOf(manifestIn(outer, files).scripts);
}

/** A package.json that only sets the module type of a folder in another package. */
function onlySetsType(dir: string, files: RepoFiles): boolean {
  const isOnlyType = `${Object.keys(manifestIn(dir, files))}` === 'type';
  return isOnlyType && foldersAbove(dir).some((at) => files.has(inDir(at, MANIFEST)) && !onlyListsMembers(at, files));
}

/** Beside another toolchain's project, a package.json may only serve its docs or a registry. */
function hasNothingToCheck(dir: string, files: RepoFiles): boolean {
  const hasOther = OTHER_PROJECTS.some((name) => files.has(inDir(dir, name)));
  const scripts = Object.keys(fieldsOf(manifestIn(dir, files).scripts));
  if (!hasOther || scripts.some((name) => /test|lint|build|check|format/.test(name))) return false;
  const sources = ['*.js', '*.mjs', '*.cjs', '*.jsx', '*.ts', '*.tsx'].flatMap(files.named);
  const isOwn = (path: string): boolean => foldersAbove(path).find((at) => files.has(inDir(at, MANIFEST))) === dir;
  return !sources.some((path) => isOwn(path) && !isWithin(path, inDir(dir, 'docs')));
}

export function finderFor(language: Language): Finder {
  return {
    stack: language,
    projectFiles: [MANIFEST],
    claims(dir, files) {
      if (languageOf(dir, files) !== language || onlyListsMembers(dir, files)) return undefined;
      if (workspaceOf(dir, files).members.has(dir)) return 'member';
      return isPartOfOuterApp(dir, files) || onlySetsType(dir, files) || hasNothingToCheck(dir, files)
        ? undefined
        : 'app';
    },
  };
}
