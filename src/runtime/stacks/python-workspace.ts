import { scriptFolders } from '../model/layout.js';
import { foldersAbove, inDir, parentOf } from '../model/paths.js';
import { captures, dependencyPaths, entriesAt, stringsAt, valueAt } from './manifest-values.js';
import type { RepoFiles } from './stack.js';

export const PYPROJECT = 'pyproject.toml';
export const LOCKFILES = { uv: 'uv.lock', poetry: 'poetry.lock', pdm: 'pdm.lock' };
export type Manager = keyof typeof LOCKFILES | 'pip';

export const REQUIREMENTS_FILES = [
  'requirements.txt',
  ...['dev', 'test', 'tests', 'lint'].flatMap((use) => [
    `requirements-${use}.txt`,
    `requirements_${use}.txt`,
    `${use}-requirements.txt`,
    `requirements/${use}.txt`,
  ]),
  ...['base', 'local', 'development', 'testing'].map((use) => `requirements/${use}.txt`),
];

/** A package that the project asks for, and the dependency group or extra that does. */
export interface Requirement {
  name: string;
  text: string;
  group?: string;
  extra?: string;
}

export function pyprojectIn(dir: string, files: RepoFiles): unknown {
  return files.data(inDir(dir, PYPROJECT));
}

/** The name that a requirement starts with, in the form by which packages are compared. */
export function packageName(requirement: string): string {
  return (/^\s*(\w[\w.-]*)/.exec(requirement)?.[1] ?? '').toLowerCase().replace(/[_.-]+/g, '-');
}

export function projectName(dir: string, files: RepoFiles): string {
  return packageName(stringsAt(pyprojectIn(dir, files), 'project.name')[0] ?? 'unnamed');
}

export function membersOf(dir: string, files: RepoFiles): string[] {
  const workspace = valueAt(pyprojectIn(dir, files), 'tool.uv.workspace');
  const globs = stringsAt(workspace, 'members');
  if (globs.length === 0) return [];
  const excluded = stringsAt(workspace, 'exclude').map((glob) => `!${glob}`);
  return files.members(dir, [...globs, ...excluded], PYPROJECT).map(parentOf);
}

/** The folder that holds the lockfile and the environment for the project in `dir`. */
export function workspaceRoot(dir: string, files: RepoFiles): string {
  return foldersAbove(dir).find((above) => membersOf(above, files).includes(dir)) ?? dir;
}

function installScript(dir: string, files: RepoFiles): string {
  return scriptFolders(dir)
    .map((folder) => files.text(`${folder}/dependencies`))
    .join('\n');
}

/** `prefersPip` decides for a project that names no manager. */
export function managerOf(
  root: string,
  files: RepoFiles,
  prefersPip = /^pip_install\b/m.test(installScript(root, files)),
): Manager {
  const managers = Object.keys(LOCKFILES) as (keyof typeof LOCKFILES)[];
  const pyproject = pyprojectIn(root, files);
  const named =
    managers.find((name) => files.has(inDir(root, LOCKFILES[name]))) ??
    managers.find((name) => valueAt(pyproject, name === 'pdm' ? 'tool.pdm.dev-dependencies' : `tool.${name}`));
  const usesPip = !valueAt(pyproject, 'project') || REQUIREMENTS_FILES.some((name) => files.has(inDir(root, name)));
  return named ?? (usesPip || prefersPip ? 'pip' : 'uv');
}

/** Poetry's dependencies as `[name, constraint, group]`. */
function poetryDependencies(pyproject: unknown): [string, unknown, string | undefined][] {
  const poetry = valueAt(pyproject, 'tool.poetry');
  const tables: [string | undefined, [string, unknown][]][] = [
    [undefined, entriesAt(poetry, 'dependencies')],
    ['dev', entriesAt(poetry, 'dev-dependencies')],
  ];
  for (const [group, table] of entriesAt(poetry, 'group')) tables.push([group, entriesAt(table, 'dependencies')]);
  return tables.flatMap(([group, entries]) => entries.map(([name, constraint]) => [name, constraint, group] as never));
}

/** The requirements files that the project's `dependencies` script names. */
function namedByScript(dir: string, files: RepoFiles): string[] {
  return captures(installScript(dir, files), / -r ('[^']+'|\S+)/g).map((word) => word.replaceAll("'", ''));
}

/** The requirements files of the project in `dir`, and those that they include. They need not exist. */
export function requirementsFiles(dir: string, files: RepoFiles, named = namedByScript(dir, files)): string[] {
  const usual = managerOf(dir, files) === 'pip' ? REQUIREMENTS_FILES : [];
  const paths = new Set(dependencyPaths(dir, [...usual, ...named]));
  for (const path of paths) {
    const included = captures(files.text(path), /^\s*(?:-[rc]|--(?:requirement|constraint)=?)\s*([^\s#]+)/gm);
    for (const other of dependencyPaths(parentOf(path), included)) paths.add(other);
  }
  return [...paths];
}

export function requirementsOf(dir: string, files: RepoFiles): Requirement[] {
  const pyproject = pyprojectIn(dir, files);
  const listed = (texts: unknown, where: Partial<Requirement> = {}): Requirement[] =>
    stringsAt(texts, '').map((text) => ({ name: packageName(text), text, ...where }));
  const lines = (path: string): string[] => files.text(path)?.split('\n') ?? [];
  return [
    ...listed(valueAt(pyproject, 'project.dependencies')),
    ...listed(valueAt(pyproject, 'tool.uv.dev-dependencies'), { group: 'dev' }),
    ...entriesAt(pyproject, 'project.optional-dependencies').flatMap(([extra, texts]) => listed(texts, { extra })),
    ...['dependency-groups', 'tool.pdm.dev-dependencies'].flatMap((key) =>
      entriesAt(pyproject, key).flatMap(([group, texts]) => listed(texts, { group })),
    ),
    ...poetryDependencies(pyproject).flatMap(([name, , group]) => listed(name, { group })),
    ...listed(requirementsFiles(dir, files).flatMap(lines)),
  ];
}

/** `-e ../lib`, `lib @ file:../lib`, and the forms of Hatch and PDM, which have a name for the project's folder. */
const PATH_REQUIREMENT =
  /^\s*(?:-e\s*|--editable[\s=]+)?(?:\w[^@]*@\s*)?(?:file:\/*\$\{PROJECT_ROOT\}\/|\{root:uri\}\/|file:(?:\/\/)?|(?=[./]))([^\s[#;]+)/;

/** The folders and archives that the project in `dir` installs. */
export function localPackages(dir: string, files: RepoFiles): string[] {
  const root = workspaceRoot(dir, files);
  const requirements = requirementsOf(dir, files);
  const required = new Set(requirements.map(({ name }) => name));
  const pathsIn = (base: string, sources: unknown): string[] =>
    [sources].flat().flatMap((source) => dependencyPaths(base, stringsAt(source, 'path')));
  return [
    ...[root, ...membersOf(root, files)].filter((member) => required.has(projectName(member, files))),
    // A member inherits the sources of its workspace.
    ...[...new Set([dir, root])].flatMap((base) =>
      entriesAt(pyprojectIn(base, files), 'tool.uv.sources').flatMap(([name, sources]) =>
        base === dir || required.has(packageName(name)) ? pathsIn(base, sources) : [],
      ),
    ),
    ...poetryDependencies(pyprojectIn(dir, files)).flatMap(([, source]) => pathsIn(dir, source)),
    ...dependencyPaths(
      dir,
      requirements.flatMap(({ text }) => PATH_REQUIREMENT.exec(text)?.[1] ?? []),
    ),
  ].filter((path) => path !== dir);
}
