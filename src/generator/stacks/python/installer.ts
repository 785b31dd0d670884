import { posix } from 'node:path';
import { entriesAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import { pyprojectIn } from '../../../runtime/stacks/python-workspace.js';
import type { Addition } from '../detector.js';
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

const each = (flag: string, names: string[]): string[] => names.flatMap((name) => [flag, name]);

/** The options with which the package manager installs what the checks need. */
function selectionOf(app: PythonApp, missing: string[]): string[] {
  const pyproject = pyprojectIn(app.root, app.context.files);
  const { groups, extras, flags, isPackage } = app.installs;
  const withExtras = (flag: string): string[] =>
    flags.includes('--all-extras') ? ['--all-extras'] : each(flag, extras);
  switch (app.manager) {
    case 'uv': {
      const isWorkspace = valueAt(pyproject, 'tool.uv.workspace') !== undefined;
      const defaults = valueAt(pyproject, 'tool.uv.default-groups') ? [] : ['dev'];
      const all = new Set([...groups, ...(missing.length > 0 ? ['dev'] : [])].sort());
      const others = [...all].filter((group) => !defaults.includes(group));
      return [...(isWorkspace ? ['--all-packages'] : []), ...each('--group', others), ...withExtras('--extra')];
    }
    case 'poetry': {
      const optional = entriesAt(pyproject, 'tool.poetry.group').filter(([, group]) => valueAt(group, 'optional'));
      const others = groups.filter((group) => optional.some(([name]) => name === group));
      return [
        ...each('--with', others),
        ...withExtras('--extras'),
        ...(flags.includes('--no-root') ? ['--no-root'] : []),
      ];
    }
    case 'pdm':
      return each('--group', extras);
    case 'pip':
      return isPackage ? ['-e', extras.length > 0 ? `.[${extras.join()}]` : '.'] : [];
  }
}

export interface InstallCommands {
  install: string[][];
  /** For an app with an extension: no edit to its Rust code reaches the environment until this has run. */
  rebuild: string[] | undefined;
}

function installCommands(app: PythonApp, selection: string[], tools: string[]): string[][] {
  const { lists, packages } = app.installs;
  const install = INSTALL_FUNCTIONS[app.manager];
  if (app.manager !== 'pip') {
    const others = [...each('-r', lists), ...packages, ...tools];
    return [[install, ...selection], ...(others.length > 0 ? [['venv_install', ...others]] : [])];
  }
  // Given one hash, pip wants one for every requirement.
  const hashed = lists.filter((path) => app.context.files.text(posix.join(app.root, path))?.includes('--hash='));
  const plain = lists.filter((path) => !hashed.includes(path));
  const rest = [...each('-r', plain), ...selection, ...packages, ...tools];
  return [...(hashed.length > 0 ? [[install, ...each('-r', hashed)]] : []), [install, ...rest]];
}

/** `missing` go into the manifest, where there is one. The repo's own `undeclared` tools are named by the script. */
export function installer(
  app: PythonApp,
  missing: string[],
  undeclared: string[],
): { values: InstallCommands; additions: Addition[] } {
  const selection = selectionOf(app, missing);
  const add = ADD_COMMANDS[app.manager];
  const bounded = (name: string): string =>
    app.manager === 'poetry' && OLDEST_USABLE[name] ? `${name}>=${OLDEST_USABLE[name]}` : name;
  const install = installCommands(app, selection, [...new Set([...undeclared, ...(add ? [] : missing)])]);
  return {
    values: { install, rebuild: rebuildCommand(app, selection) },
    additions: add && missing.length > 0 ? [{ cwd: app.root, argv: [...add, ...missing.map(bounded)] }] : [],
  };
}
