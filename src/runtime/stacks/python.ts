import { nameOf, parentOf, ROOT } from '../model/paths.js';
import type { Install, Toolchain } from '../model/project.js';
import { pathsFrom, stringsAt } from './manifest-values.js';
import { readInstall, UNREAD_BY_INSTALL } from './python-install.js';
import { pythonTests, supportsTests } from './python-tests.js';
import {
  localPackages,
  managerOf,
  membersOf,
  pyprojectIn,
  REQUIREMENTS_FILES,
  workspaceRoot,
} from './python-workspace.js';
import { CARGO_TOML, cargoInputs } from './rust.js';
import type { RepoFiles, Stack } from './stack.js';

const CONFIG_NAME =
  /^(?:(?:pyproject|uv|poetry|\.?ruff|\.?pytest|ty|pyrefly)\.toml|(?:uv|poetry|pdm)\.lock|setup\.(?:py|cfg)|(?:tox|\.?pytest|\.?mypy)\.ini|pyrightconfig\.json|\.(?:python-version|flake8|coveragerc|isort\.cfg|style\.yapf)|\.?pylintrc)$/;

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
