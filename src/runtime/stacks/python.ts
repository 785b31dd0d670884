import { inDir, nameOf, parentOf, ROOT } from '../model/paths.js';
import type { Install, Toolchain } from '../model/project.js';
import { isInRepo, pathsFrom, stringsAt } from './manifest-values.js';
import { pythonTests, supportsTests } from './python-tests.js';
import {
  LOCKFILES,
  localPackages,
  managerOf,
  membersOf,
  PYPROJECT,
  pyprojectIn,
  REQUIREMENTS_FILES,
  requirementsFiles,
  workspaceRoot,
} from './python-workspace.js';
import { CARGO_TOML, cargoInputs } from './rust.js';
import type { RepoFiles, Stack } from './stack.js';

const CONFIG_NAME =
  /^(?:(?:pyproject|uv|poetry|\.?ruff|\.?pytest)\.toml|(?:uv|poetry|pdm)\.lock|setup\.(?:py|cfg)|(?:tox|\.?pytest|\.?mypy)\.ini|pyrightconfig\.json|\.(?:python-version|flake8|coveragerc|isort\.cfg|style\.yapf)|\.?pylintrc)$/;

const UNREAD_BY_INSTALL = {
  [PYPROJECT]:
    /^(?:project|tool\.poetry)\.(?:description|keywords|authors|maintainers|classifiers|urls)$|^tool\.(?:pdm\.scripts|hatch\.envs|(?!uv|poetry|pdm|hatch|setuptools|flit|maturin|scikit|meson))/,
};

/** The folders of the crates that the project's build compiles into an extension module. */
export function nativeCrates(dir: string, files: RepoFiles): string[] {
  const pyproject = pyprojectIn(dir, files);
  if (!/maturin|setuptools.rust/.test(stringsAt(pyproject, 'build-system.requires').join())) return [];
  return pathsFrom(dir, [stringsAt(pyproject, 'tool.maturin.manifest-path')[0] ?? CARGO_TOML]).map(parentOf);
}

const installsRead = new WeakMap<RepoFiles, Map<string, Install>>();

/** The same for every member of a workspace. */
function installAt(root: string, files: RepoFiles): Install {
  const known = installsRead.get(files) ?? new Map<string, Install>();
  const install = known.get(root) ?? readInstall(root, files);
  installsRead.set(files, known.set(root, install));
  return install;
}

function readInstall(root: string, files: RepoFiles): Install {
  const manager = managerOf(root, files);
  const here = (name: string): string => inDir(root, name);
  const settings =
    manager === 'pip' ? requirementsFiles(root, files) : [LOCKFILES[manager], `${manager}.toml`].map(here);
  const projects = [root, ...membersOf(root, files)];
  const packages = new Set([...projects, ...projects.flatMap((dir) => localPackages(dir, files).filter(isInRepo))]);
  return {
    dir: root,
    files: [
      ...[...packages].map((folder) => inDir(folder, PYPROJECT)),
      ...settings,
      ...['.python-version', 'setup.py', 'setup.cfg'].map(here),
    ],
    installed: [here('.venv/bin'), here('.venv/pyvenv.cfg')],
    environment: {
      layout: 'venv',
      folders: [here('.venv')],
      // `pip_install` writes what a lockfile would say.
      listedIn: (manager === 'pip' ? ['.venv/snuff-packages'] : [LOCKFILES[manager], PYPROJECT]).map(here),
    },
  };
}

function describe(dir: string, files: RepoFiles): Toolchain {
  const root = workspaceRoot(dir, files);
  const manager = managerOf(root, files);
  return {
    dependsOn: [
      ...localPackages(dir, files),
      ...nativeCrates(dir, files).flatMap((crate) => [crate, ...cargoInputs(crate, files)]),
    ].filter((path) => path !== dir),
    packageName: ['project.name', 'tool.poetry.name'].flatMap((key) => stringsAt(pyprojectIn(dir, files), key))[0],
    tools: [{ name: 'python3' }, ...(manager === 'pip' ? [] : [{ name: manager }])],
    install: installAt(root, files),
  };
}

export const python: Stack = {
  name: 'python',
  extensions: ['.py', '.pyi'],
  isConfig: (path) => CONFIG_NAME.test(nameOf(path)) || REQUIREMENTS_FILES.includes(path) || supportsTests(path),
  unreadByInstall: UNREAD_BY_INSTALL,
  describe,
  workspaceMembers: (files) => membersOf(ROOT, files),
  tests: pythonTests,
};
