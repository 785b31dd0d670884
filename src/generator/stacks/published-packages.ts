import picomatch from 'picomatch';
import { inDir, nameOf } from '../../runtime/model/paths.js';
import type { RepoFiles } from '../../runtime/stacks/stack.js';

/** A package that is published from an app's folder, and could take our scripts along. */
export interface Package {
  /** Whether it would ship this path, which is relative to its folder. */
  ships(path: string): boolean;
  /** Every file in bin/ becomes one of its commands. */
  exposesBin: boolean;
  /** A gitignore-style file that its packer honours in a subfolder. */
  ignoreFile?: string;
  /** Where the user leaves a path out, when no such file can. */
  setting: string;
}

type Table = Record<string, unknown>;

function tableAt(data: unknown, ...keys: string[]): Table {
  return keys.reduce<Table>((table, key) => Object(table[key]), Object(data));
}

/** Errs towards a match: a glob may stand at any depth, and takes in all that is under it. */
function listedIn(globs: unknown): (path: string) => boolean {
  const stems = (Array.isArray(globs) ? globs : [])
    .map((glob) => String(glob).replace(/^\.?\/|\/$/g, ''))
    .filter((glob) => !glob.startsWith('!'))
    .map((glob) => (glob === '' || glob === '.' ? '**' : glob));
  return picomatch(stems.flatMap((stem) => [stem, `${stem}/**`]));
}

function npmPackage(data: unknown): Package | undefined {
  const { name, version, files, private: isPrivate } = tableAt(data);
  if (!name || !version || isPrivate) return undefined;
  const exposesBin = /^(\.\/)?bin\/?$/.test(String(tableAt(data, 'directories').bin));
  const ships = files ? listedIn(files) : () => true;
  return { ships, exposesBin, ignoreFile: '.npmignore', setting: 'directories.bin in package.json' };
}

function crate(data: unknown): Package | undefined {
  const { description, publish, include, exclude } = tableAt(data, 'package');
  // The registry refuses a crate that has no description.
  if (!description || publish === false) return undefined;
  const ships = include ? listedIn(include) : (path: string) => !listedIn(exclude)(path);
  return { ships, exposesBin: false, setting: 'exclude in Cargo.toml' };
}

function hatchProject(data: unknown): Package | undefined {
  const takesEverything =
    tableAt(data, 'build-system')['build-backend'] === 'hatchling.build' &&
    !tableAt(data, 'tool', 'hatch', 'build', 'targets').sdist;
  if (!takesEverything || !tableAt(data, 'project').classifiers) return undefined;
  return { ships: () => true, exposesBin: false, setting: 'tool.hatch.build.targets.sdist.exclude in pyproject.toml' };
}

function gem(name: string, source: string): Package | undefined {
  const globsBin = /(["'`]|ls-files (-- )?)(bin\/\*|\{[^}]*\bbin\b[^}]*\}\/\*)|grep\(.*\bbin\\?\//;
  const exposesBin = source.split('\n').some((line) => line.includes('executables') && globsBin.test(line));
  const takesEverything = /ls-files/.test(source) && !/reject.*\bbin\b/s.test(source);
  if (!exposesBin && !takesEverything && !globsBin.test(source)) return undefined;
  const ships = (path: string) => takesEverything || path.startsWith('bin/');
  return { ships, exposesBin, setting: `the file lists in ${name}` };
}

/** MSBuild fills bin/, and people delete it to clean up. */
const DOTNET_PROJECT: Package = { ships: () => false, exposesBin: true, setting: 'the project file' };

const BY_MANIFEST = { 'package.json': npmPackage, 'Cargo.toml': crate, 'pyproject.toml': hatchProject };

/** `ownFiles` are the app's, relative to it. */
export function packagesIn(dir: string, ownFiles: string[], files: RepoFiles): Package[] {
  const gemspecs = ownFiles.filter((path) => path.endsWith('.gemspec') && path === nameOf(path));
  return [
    ...Object.entries(BY_MANIFEST).flatMap(([name, read]) => read(files.data(inDir(dir, name))) ?? []),
    ...(ownFiles.some((path) => /^[^/]*\.(?:cs|fs|vb)proj$/.test(path)) ? [DOTNET_PROJECT] : []),
    ...gemspecs.flatMap((name) => gem(name, files.text(inDir(dir, name)) ?? '') ?? []),
  ];
}
