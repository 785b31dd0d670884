import { posix } from 'node:path';
import { inDir } from '../model/paths.js';
import type { Install, LifecycleScript } from '../model/project.js';
import { ANY_SOURCE, anySourceOf, namesPattern } from './lifecycle-sources.js';
import { entriesAt, isInRepo, stringsAt, valueAt } from './manifest-values.js';
import {
  LOCKFILES,
  localPackages,
  managerOf,
  membersOf,
  PYPROJECT,
  pyprojectIn,
  requirementsFiles,
} from './python-workspace.js';
import type { RepoFiles } from './stack.js';

const LISTING = '.venv/snuff-packages';
const ARCHIVE = /\.(?:whl|zip|tar\.gz)$/;
const COMPILES = /ext.modules|cythonize|cffi_modules|scikit.build|mesonpy/;
const RUNS_HOOK =
  /mypyc|backend-path|hatch\.build\b.*\bhooks\.(?!vcs|version)|tool\.poetry\.build\]|^build *= *".*\.py"|cmdclass(?!.*versioneer)|cythonize\(.*\.py["']/m;

export const UNREAD_BY_INSTALL = {
  [PYPROJECT]:
    /^(?:project|tool\.poetry)\.(?:description|keywords|authors|maintainers|classifiers|urls)$|^tool\.(?:pdm\.scripts|hatch\.envs|(?!uv|poetry|pdm|hatch|setuptools|flit|maturin|scikit|meson))/,
};

/** The files from which installing a local package derives something. Its plain Python is read in place. */
function readByBuild(dir: string, isInstalledAfresh: boolean, files: RepoFiles): string | undefined {
  if (ARCHIVE.test(dir)) return '^';
  const build = [PYPROJECT, 'setup.py'].map((name) => files.text(inDir(dir, name)) ?? '').join('\n');
  if (/^package-mode *= *false|^package *= *false/m.test(build)) return undefined;
  if (RUNS_HOOK.test(build) || files.has(inDir(dir, 'pdm_build.py'))) {
    const hooks = ['setup.py', 'build.py', 'hatch_build.py', 'pdm_build.py'].map((name) =>
      files.text(inDir(dir, name)),
    );
    return `${anySourceOf(hooks.join(' '))}|${namesPattern(hooks.join(' '))}`;
  }
  if (COMPILES.test(build)) return String.raw`(?!.*\.pyi?$)${ANY_SOURCE}|(?:setup|build)\.py$`;
  // Poetry and PDM leave a dependency alone while its version is the same.
  return !isInstalledAfresh && /^\[.*(?:scripts|entry-points|plugins)/m.test(build) ? `^${PYPROJECT}$` : undefined;
}

export function readInstall(root: string, files: RepoFiles): Install {
  const manager = managerOf(root, files);
  const here = (name: string): string => inDir(root, name);
  const packages = new Set([root, ...membersOf(root, files)]);
  for (const dir of packages) if (isInRepo(dir)) for (const path of localPackages(dir, files)) packages.add(path);
  const folders = [...packages].filter((path) => !ARCHIVE.test(path));
  const manifests = folders.flatMap((dir) => {
    const dynamic = valueAt(pyprojectIn(dir, files), 'tool.setuptools.dynamic');
    const lists = [
      valueAt(dynamic, 'dependencies'),
      ...entriesAt(dynamic, 'optional-dependencies').map(([, it]) => it),
    ];
    const named = lists.flatMap((list) => stringsAt(list, 'file'));
    return [PYPROJECT, 'setup.py', 'setup.cfg', ...named].map((name) => posix.join(dir, name));
  });
  const settings = manager === 'pip' ? [] : [LOCKFILES[manager], `${manager}.toml`].map(here);

  const pip =
    manager === 'uv' ? ['uv', 'pip', 'install', '--python', '.venv'] : ['.venv/bin/python', '-m', 'pip', 'install'];
  const scripts = [...packages].reverse().flatMap((dir): LifecycleScript | [] => {
    const reads = readByBuild(dir, dir === root || manager === 'uv' || manager === 'pip', files);
    if (!reads) return [];
    const way = dir.startsWith('/') ? dir : `./${posix.relative(`/repo/${root}`, `/repo/${dir}`)}`;
    const argv = [...pip, '--force-reinstall', '--no-deps', ...(ARCHIVE.test(dir) ? [] : ['-e']), way];
    return { dir, cwd: root, argv, reads };
  });
  return {
    dir: root,
    files: [...manifests, ...settings, ...requirementsFiles(root, files), here('.python-version')],
    scripts: scripts.length > 0 ? scripts : undefined,
    installed: [here('.venv/bin'), here('.venv/pyvenv.cfg')],
    environment: {
      layout: 'venv',
      folders: [here('.venv')],
      // `pip_install` and `venv_install` write what a lockfile would say.
      listedIn: manager === 'pip' ? [here(LISTING)] : [here(LOCKFILES[manager]), here(LISTING), ...manifests],
    },
  };
}
