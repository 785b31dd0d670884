import { inDir, isWithin, parentOf } from '../../model/paths.js';
import { valueAt } from '../manifest-values.js';
import { membersOf, PYPROJECT, pyprojectIn, REQUIREMENTS_FILES, workspaceRoot } from '../python-workspace.js';
import type { RepoFiles } from '../stack.js';
import type { Claim, Finder } from './finder.js';

const SIGNS_OF_CODE = ['__init__.py', '__main__.py', 'main.py', 'app.py', 'manage.py', 'conftest.py'];

function hasCodeOfItsOwn(dir: string, members: string[], files: RepoFiles): boolean {
  const isOwn = (path: string): boolean => isWithin(path, dir) && !members.some((member) => isWithin(path, member));
  return SIGNS_OF_CODE.some((name) => files.named(name).some(isOwn));
}

function claims(dir: string, files: RepoFiles): Claim {
  if (workspaceRoot(dir, files) !== dir) return 'member';
  const pyproject = pyprojectIn(dir, files);
  const members = membersOf(dir, files);
  if (valueAt(pyproject, 'build-system') && members.length === 0) return 'app';
  // A root that only lists members, or a file that only configures tools for the projects below it.
  const below = files.named(PYPROJECT).map(parentOf);
  const nested = below.filter((other) => other !== dir && isWithin(other, dir));
  const isProject =
    ['project', 'tool.poetry'].some((key) => valueAt(pyproject, key)) ||
    ['setup.py', 'setup.cfg', ...REQUIREMENTS_FILES].some((name) => files.has(inDir(dir, name)));
  return (isProject && members.length === 0) || hasCodeOfItsOwn(dir, nested, files) ? 'app' : undefined;
}

export const pythonFinder: Finder = { stack: 'python', projectFiles: [PYPROJECT], claims };
