import { posix } from 'node:path';
import { inDir } from '../../../runtime/model/paths.js';
import { entriesAt, stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import { nativeCrates } from '../../../runtime/stacks/python.js';
import {
  LOCKFILES,
  localPackages,
  membersOf,
  projectName,
  pyprojectIn,
  REQUIREMENTS_FILES,
  requirementsOf,
} from '../../../runtime/stacks/python-workspace.js';
import type { Addition } from '../detector.js';
import { argumentsOf, ownCommands } from '../own-commands.js';
import type { PythonApp } from './app.js';

const ADD_COMMANDS = {
  uv: ['uv', 'add', '--dev'],
  // Without --lock these would also install, into an environment that the steps do not use.
  poetry: ['poetry', 'add', '--lock', '--group', 'dev'],
  pdm: ['pdm', 'add', '--no-sync', '--dev', '--group', 'dev'],
  pip: undefined,
};
/** Given a bare name, Poetry asks for the newest release, even when the app supports Pythons that it does not. */
const OLDEST_USABLE: Record<string, string> = { ruff: '0.4', pytest: '7', 'pytest-cov': '4', coverage: '6.3' };
const CHECKING_TOOL = /^(?:pytest.*|coverage|ruff|black|isort|yapf|autopep8|flake8|pylint|mypy|(?:based)?pyright)$/;
const CHECKING_PURPOSE = /^(?:dev|tests?|testing|lint(?:ing)?|typ(?:es|ing|echeck))$/;

/** The groups and extras that the checks need. They are the same for every member, as one install serves them all. */
function wanted(app: PythonApp, kind: 'group' | 'extra', typed: string[] = []): string[] {
  const { files } = app.context;
  const requirements = [app.root, ...membersOf(app.root, files)].flatMap((dir) => requirementsOf(dir, files));
  const names = requirements.flatMap(({ name, [kind]: holder }) =>
    holder && (CHECKING_TOOL.test(name) || CHECKING_PURPOSE.test(holder) || typed.includes(holder)) ? [holder] : [],
  );
  return [...new Set(names)].sort();
}

function selectionOf(app: PythonApp, missing: string[]): string[] {
  const pyproject = pyprojectIn(app.root, app.context.files);
  const typed = ownCommands(app.root, app.context)
    .flatMap((command) => ['sync', 'install'].flatMap((verb) => argumentsOf(command, `${app.manager} ${verb}`) ?? []))
    .flatMap((word) => word.split(/[=[\], ]/));
  const each = (flag: string, names: string[]): string[] => names.flatMap((name) => [flag, name]);
  const extras = (flag: string): string[] =>
    typed.includes('--all-extras') ? ['--all-extras'] : each(flag, wanted(app, 'extra', typed));
  const groups = wanted(app, 'group');
  switch (app.manager) {
    case 'uv': {
      const isWorkspace = valueAt(pyproject, 'tool.uv.workspace') !== undefined;
      const defaults = valueAt(pyproject, 'tool.uv.default-groups') ? [] : ['dev'];
      const all = new Set([...groups, ...(missing.length > 0 ? ['dev'] : [])].sort());
      const others = [...all].filter((group) => !defaults.includes(group));
      return [...(isWorkspace ? ['--all-packages'] : []), ...each('--group', others), ...extras('--extra')];
    }
    case 'poetry': {
      const optional = entriesAt(pyproject, 'tool.poetry.group').filter(([, group]) => valueAt(group, 'optional'));
      const others = groups.filter((group) => optional.some(([name]) => name === group));
      return [...each('--with', others), ...extras('--extras'), ...(typed.includes('--no-root') ? ['--no-root'] : [])];
    }
    case 'pdm':
      return each('--group', wanted(app, 'extra', typed));
    case 'pip': {
      const lists = REQUIREMENTS_FILES.filter((name) => app.paths.includes(name));
      const isPackage = app.paths.includes('setup.py') || stringsAt(pyproject, 'build-system.requires').length > 0;
      const names = wanted(app, 'extra', typed).join();
      const inGroups = requirementsOf(app.dir, app.context.files).filter(({ group = '' }) => groups.includes(group));
      const project = isPackage ? ['-e', names ? `.[${names}]` : '.'] : [];
      const loose = isPackage ? [] : stringsAt(pyproject, 'project.dependencies');
      // pip has no manifest to add a missing tool to, so the script names it.
      return [...each('-r', lists), ...project, ...loose, ...inGroups.map(({ text }) => text), ...missing];
    }
  }
}

/** The command that rebuilds what the environment holds as a copy, and so would test as it was when installed. */
function refreshOf(app: PythonApp, selection: string[]): string[] | undefined {
  const { files } = app.context;
  const packages = [{ name: projectName(app.dir, files), path: app.dir, editable: true }];
  for (const { path } of packages) {
    packages.push(...localPackages(path, files).filter((found) => !packages.some((seen) => seen.path === found.path)));
  }
  const copies = packages.filter(({ path, editable }) => !editable || nativeCrates(path, files).length > 0);
  if (copies.length === 0) return;
  if (app.manager === 'uv') {
    const names = copies.flatMap(({ name }) => ['--reinstall-package', name]);
    return ['uv', 'sync', '--quiet', '--frozen', ...selection, ...names];
  }
  const folders = copies.flatMap(({ path, editable }) => [
    ...(editable ? ['-e'] : []),
    `./${posix.relative(app.dir, path)}`,
  ]);
  return ['python', '-m', 'pip', 'install', '--quiet', '--no-deps', '--force-reinstall', ...folders];
}

export function installer(app: PythonApp, missing: string[]): { values: object; additions: Addition[] } {
  const selection = selectionOf(app, missing);
  const add = ADD_COMMANDS[app.manager];
  const bounded = (name: string): string =>
    app.manager === 'poetry' && OLDEST_USABLE[name] ? `${name}>=${OLDEST_USABLE[name]}` : name;
  const poetryLock = app.context.files.text(inDir(app.root, LOCKFILES.poetry)) ?? '';
  return {
    values: {
      manager: app.manager,
      root: posix.relative(app.dir, app.root),
      selection,
      add: add?.join(' '),
      refresh: refreshOf(app, selection),
      // Poetry 1 has no `sync`.
      poetryVerb: /@generated by Poetry( 1\.| and)/.test(poetryLock) ? 'install' : 'sync',
    },
    additions: add && missing.length > 0 ? [{ cwd: app.root, argv: [...add, ...missing.map(bounded)] }] : [],
  };
}
