import { entriesAt, stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import {
  membersOf,
  pyprojectIn,
  REQUIREMENTS_FILES,
  requirementsOf,
} from '../../../runtime/stacks/python-workspace.js';
import type { Addition } from '../detector.js';
import { argumentsOf } from '../invocations.js';
import { ownCommands } from '../own-commands.js';
import type { PythonApp } from './app.js';
import { rebuildCommand } from './native-builds.js';

const INSTALL_FUNCTIONS = { uv: 'uv_sync', poetry: 'poetry_install', pdm: 'pdm_install', pip: 'pip_install' };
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

export interface InstallCommands {
  install: string[];
  /** For an app with an extension: no edit to its Rust code reaches the environment until this has run. */
  rebuild: string[] | undefined;
}

export function installer(app: PythonApp, missing: string[]): { values: InstallCommands; additions: Addition[] } {
  const selection = selectionOf(app, missing);
  const add = ADD_COMMANDS[app.manager];
  const bounded = (name: string): string =>
    app.manager === 'poetry' && OLDEST_USABLE[name] ? `${name}>=${OLDEST_USABLE[name]}` : name;
  return {
    values: { install: [INSTALL_FUNCTIONS[app.manager], ...selection], rebuild: rebuildCommand(app, selection) },
    additions: add && missing.length > 0 ? [{ cwd: app.root, argv: [...add, ...missing.map(bounded)] }] : [],
  };
}
