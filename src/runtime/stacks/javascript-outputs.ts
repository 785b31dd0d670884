import { foldersAbove, inDir, isWithin } from '../model/paths.js';
import type { Toolchain } from '../model/project.js';
import { usualOutputs } from '../tools/javascript/index.js';
import { compilerPath, projectFile, referencesOf, TSCONFIG, tsconfigChain } from './javascript-tsconfig.js';
import { fieldsOf, manifestIn, workspaceOf } from './javascript-workspace.js';
import { captures, pathsFrom } from './manifest-values.js';
import type { RepoFiles } from './stack.js';

const PUBLISHED_FIELDS = ['main', 'module', 'types', 'typings', 'bin', 'exports', 'files'];
const OUTPUT_OPTIONS = ['outDir', 'outFile', 'declarationDir', 'tsBuildInfoFile'];
const OUTPUT_FLAG = /\s(?:--(?:out(?:put)?-?(?:dir|path|file)|dist-dir|declarationDir|dir)|-d)[= ]["']?([\w@./-]+)/gi;
const PROJECT_FLAG = /\s(?:-[pb]|--(?:project|build|tsconfig))[= ]["']?([\w@.][\w@./-]*)/g;

function stringsIn(value: unknown): string[] {
  return typeof value === 'string' ? [value] : Object.values(fieldsOf(value)).flatMap(stringsIn);
}

/** With each path come the folders that hold it: a build that writes `lib/index.js` writes the rest of `lib/` too. */
function publishedPaths(dir: string, files: RepoFiles): string[] {
  const manifest = manifestIn(dir, files);
  const named = PUBLISHED_FIELDS.flatMap((field) => stringsIn(manifest[field])).filter((path) => !path.startsWith('!'));
  const fixed = named.map((path) => path.replace(/^\//, '').replace(/[^/]*[*?{[(].*/, ''));
  return pathsFrom(dir, fixed)
    .filter((path) => isWithin(path, dir) && !path.split('/').includes('node_modules'))
    .flatMap((path) => [path, ...foldersAbove(path)]);
}

/** The `build` script with its hooks, the scripts that those name, and its `build:*` parts. */
function buildCommands(dir: string, files: RepoFiles): string {
  const { scripts, wireit } = manifestIn(dir, files);
  const textOf = (name: string): string => stringsIn([fieldsOf(scripts)[name], fieldsOf(wireit)[name]]).join(' ');
  const all = Object.keys(fieldsOf(scripts));
  const reached = new Set(all.filter((name) => /^(?:pre|post)?build(?::|$)/.test(name)));
  for (const name of reached) {
    for (const word of textOf(name).split(/[\s"';&]+/)) if (all.includes(word)) reached.add(word);
  }
  return [...reached].map(textOf).join('\n');
}

function compilerOutputs(dir: string, commands: string, files: RepoFiles): string[] {
  const named = [...captures(commands, PROJECT_FLAG), ...captures(commands, /([\w./-]*tsconfig[\w.-]*\.json)/g)];
  const projects = new Set(pathsFrom(dir, [TSCONFIG, ...named]).map(projectFile));
  const outputs: string[] = [];
  for (const project of projects) {
    const chain = isWithin(project, dir) ? tsconfigChain(project, files, workspaceOf(dir, files).packages) : [];
    if (chain.length === 0) continue;
    outputs.push(...OUTPUT_OPTIONS.flatMap((option) => compilerPath(chain, option) ?? []));
    outputs.push(project.replace(/\.json$/, '.tsbuildinfo'));
    // A project with a package.json of its own belongs to another app.
    const isOwn = (path: string): boolean =>
      !foldersAbove(path).some((at) => at !== dir && isWithin(at, dir) && files.has(inDir(at, 'package.json')));
    for (const reference of referencesOf(chain).map(projectFile).filter(isOwn)) projects.add(reference);
  }
  return outputs;
}

/** What the build of the package in `dir` may write, from the repo root. Sources are among them: git tells them apart. */
export function outputsOf(dir: string, files: RepoFiles): Toolchain['outputs'] {
  const commands = buildCommands(dir, files);
  const distinct = (paths: string[]): string[] =>
    [...new Set(paths.map((path) => path.replace(/\/$/, '')))].filter((path) => !isWithin(dir, path)).sort();
  const flagged = pathsFrom(dir, [...captures(commands, OUTPUT_FLAG), ...usualOutputs(commands), 'dist']);
  return {
    named: distinct([...compilerOutputs(dir, commands, files), ...flagged]),
    published: distinct(publishedPaths(dir, files)),
  };
}
