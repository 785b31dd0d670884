import { foldersAbove, inDir, isWithin, nameOf, parentOf, ROOT } from '../../model/paths.js';
import { valueAt } from '../manifest-values.js';
import { membersOf, PYPROJECT, pyprojectIn, REQUIREMENTS_FILES, workspaceRoot } from '../python-workspace.js';
import type { RepoFiles } from '../stack.js';
import type { Claim, Finder } from './finder.js';

const SIGNS_OF_CODE = ['__init__.py', '__main__.py', 'main.py', 'app.py', 'manage.py', 'conftest.py'];
const LISTS = ['requirements.txt', 'requirements/base.txt'];
const PROJECT_FILES = [PYPROJECT, 'setup.py', 'setup.cfg', ...LISTS];
/** Where a list of requirements is for building the manual, or for an environment to run the repo in. */
const SUPPORT = /(?:^|\/)(?:docs?|documentation|ci|binder|requirements)(?:\/|$)/;

/** Whether a file with one of these names is in `dir`, and in none of the `others` below it. */
function holds(dir: string, names: string[], others: string[], files: RepoFiles): boolean {
  const nested = others.filter((other) => other !== dir && isWithin(other, dir));
  const isOwn = (path: string): boolean => isWithin(path, dir) && !nested.some((other) => isWithin(path, other));
  return names.some((name) => files.named(name).some(isOwn));
}

/** A module of some package may be called setup.py, and a setup.cfg may only configure tools. */
function usesSetuptools(dir: string, files: RepoFiles): boolean {
  const text = (name: string): string => files.text(inDir(dir, name)) ?? '';
  return (
    /\b(?:setuptools|distutils|skbuild)\b/.test(text('setup.py')) ||
    /^\[options\]|^\[metadata\][^[]*^name *[=:]/m.test(text('setup.cfg'))
  );
}

function claimsList(dir: string, files: RepoFiles): boolean {
  if (SUPPORT.test(dir) || !LISTS.some((name) => files.has(inDir(dir, name)))) return false;
  const others = PROJECT_FILES.flatMap((name) =>
    files
      .named(nameOf(name))
      .flatMap((path) => (`/${path}`.endsWith(`/${name}`) ? path.slice(0, -name.length - 1) || ROOT : [])),
  );
  return holds(dir, [...SIGNS_OF_CODE, '*.py'], others, files) && !foldersAbove(dir).some((at) => claims(at, files));
}

function claims(dir: string, files: RepoFiles): Claim {
  if (!files.has(inDir(dir, PYPROJECT)))
    return usesSetuptools(dir, files) || claimsList(dir, files) ? 'app' : undefined;
  if (workspaceRoot(dir, files) !== dir) return 'member';
  const pyproject = pyprojectIn(dir, files);
  const members = membersOf(dir, files);
  if (valueAt(pyproject, 'build-system') && members.length === 0) return 'app';
  // A root that only lists members, or a file that only configures tools for the projects below it.
  const isProject =
    ['project', 'tool.poetry'].some((key) => valueAt(pyproject, key)) ||
    ['setup.py', 'setup.cfg', ...REQUIREMENTS_FILES].some((name) => files.has(inDir(dir, name)));
  const isApp =
    (isProject && members.length === 0) || holds(dir, SIGNS_OF_CODE, files.named(PYPROJECT).map(parentOf), files);
  return isApp ? 'app' : undefined;
}

// The last file that a folder has is the one that stands for it.
export const pythonFinder: Finder = { stack: 'python', projectFiles: PROJECT_FILES.toReversed(), claims };
