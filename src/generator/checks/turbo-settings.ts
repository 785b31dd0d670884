import { posix } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import picomatch from 'picomatch';
import { AppScopes } from '../../runtime/config/app-scopes.js';
import { NEVER_COUNTS } from '../../runtime/fingerprint/variables.js';
import { isLitter } from '../../runtime/model/litter.js';
import { inDir, isWithin, parentOf, ROOT, relativeTo } from '../../runtime/model/paths.js';
import { inScope } from '../../runtime/model/scope.js';
import { shellQuote } from '../../runtime/model/shell-quote.js';
import { variablesInCode } from '../../runtime/reach/named-variables.js';
import { outputsOf } from '../../runtime/stacks/javascript-outputs.js';
import { fieldsOf, manifestIn, workspaceOf } from '../../runtime/stacks/javascript-workspace.js';
import { entriesAt, isInRepo, stringsAt, valueAt } from '../../runtime/stacks/manifest-values.js';
import { languagesOf } from '../../runtime/stacks/reach/index.js';
import type { RepoFiles } from '../../runtime/stacks/stack.js';
import { alternativesOf } from './globs/from-extglob.js';
import type { Entry } from './own-check.js';

const NAMES = ['turbo.json', 'turbo.jsonc'];
const LANGUAGES = languagesOf(['typescript']);
/** Every run or deployment has its own, so no pass would be found again. */
const NAMES_A_RUN =
  /^\*+$|^TURBO_|^(?:GITHUB|VERCEL)_?\*|^VERCEL_(?:\w*URL|DEPLOYMENT_ID|GIT_.*|OIDC_TOKEN)$|^(?:COMMIT_REF|DEPLOY_\w*(?:ID|URL))$/;
/** The tasks whose work an app's steps do. */
const STEP_TASK = /^(?:build|compile|test|lint|format|check|types?|typecheck|tsc)(?:$|[:-])/;

export interface TurboSettings {
  env?: string[];
  outputs?: string[];
  inputs?: string[];
}

function sourceIn(dir: string, files: RepoFiles): string | undefined {
  return NAMES.map((name) => inDir(dir, name)).find((path) => files.has(path));
}

function configIn(dir: string, files: RepoFiles): unknown {
  const source = sourceIn(dir, files);
  return source && parseJsonc(files.text(source) ?? '');
}

function tasksOf(config: unknown): [string, unknown][] {
  return [...entriesAt(config, 'pipeline'), ...entriesAt(config, 'tasks')];
}

/** A package's keys replace those that it inherits, unless its list starts from them with `$TURBO_EXTENDS$`. */
function extended(base: unknown, own: unknown): unknown {
  const keys = entriesAt(own, '').map(([key, value]) => [
    key,
    Array.isArray(value) ? value.flatMap((one) => (one === '$TURBO_EXTENDS$' ? stringsAt(base, key) : one)) : value,
  ]);
  return { ...(valueAt(own, 'extends') === false ? {} : fieldsOf(base)), ...Object.fromEntries(keys) };
}

/** The settings of each task that the package in `dir` has a script for. */
function tasksFor(dir: string, files: RepoFiles): Map<string, unknown> {
  const workspace = workspaceOf(dir, files);
  const { name, scripts } = manifestIn(dir, files);
  const isRoot = dir === workspace.dir;
  const atRoot = tasksOf(configIn(workspace.dir, files));
  const prefix = `${isRoot ? '//' : name}#`;
  const shared = isRoot && workspace.members.size > 0 ? [] : atRoot;
  const tasks = new Map([
    ...shared,
    ...atRoot.flatMap(([key, task]): [string, unknown][] =>
      key.startsWith(prefix) ? [[key.slice(prefix.length), task]] : [],
    ),
  ]);
  const seen = new Set([workspace.dir]);
  const extend = (at: string | undefined): void => {
    if (at === undefined || seen.has(at)) return;
    seen.add(at);
    const config = configIn(at, files);
    for (const other of stringsAt(config, 'extends')) extend(workspace.packages.get(other));
    for (const [key, task] of tasksOf(config)) tasks.set(key, extended(tasks.get(key), task));
  };
  extend(dir);
  return new Map(
    [...tasks].filter(([key, task]) => Object.hasOwn(fieldsOf(scripts), key) && !valueAt(task, 'persistent')),
  );
}

/** A package's glob, from the repo root. */
function fromRoot(glob: string, dir: string, top: string): string {
  return posix
    .join(...(glob.startsWith('$TURBO_ROOT$') ? [top, glob.slice('$TURBO_ROOT$'.length)] : [dir, glob]))
    .replace(/\/$/, '');
}

/** Less the variables that count anyway, because the app's code or its tools read them, and those that never may. */
function variablesOf(listed: string[], dir: string, files: RepoFiles): string[] {
  const dropped = listed.flatMap((name) => (name.startsWith('!') ? name.slice(1) : []));
  const known = [...dropped, 'TZ', ...LANGUAGES.flatMap(({ variables }) => variables)];
  const names = new Set(
    listed.filter(
      (name) =>
        /^[\w*]+$/.test(name) && !picomatch.isMatch(name, known) && !NEVER_COUNTS.test(name) && !NAMES_A_RUN.test(name),
    ),
  );
  const nested = [...workspaceOf(dir, files).members].filter((member) => member !== dir && isWithin(member, dir));
  const isOwnCode = (path: string): boolean =>
    isWithin(path, dir) && /\.[cm]?[jt]sx?$/.test(path) && !nested.some((member) => isWithin(path, member));
  for (const path of names.size > 0 ? files.named('*').filter(isOwnCode) : []) {
    for (const name of variablesInCode(files.text(path) ?? '', '')) if (!name.endsWith('*')) names.delete(name);
  }
  return [...names];
}

/** Only globs that reach a file beyond the app and the settings above it. Turbo's may narrow, but ours only add. */
function inputsOf(globs: string[], dir: string, files: RepoFiles): string[] {
  const { members } = workspaceOf(dir, files);
  const scopes = new AppScopes({
    appDirs: [...new Set([dir, ...members])],
    inert: [],
    rootScripts: [],
    testsAreRepoCheck: false,
  });
  const above = scopes.above(dir, LANGUAGES, []);
  const countsAnyway = (path: string): boolean =>
    scopes.ownerOf(path) === dir ||
    /(?:^|\/)(?:turbo\.jsonc?|[\w-]*lock(?:\.json|\.yaml)?|\w+\.lockb?)$/.test(path) ||
    above.some((scope) => inScope(scope, path));
  const adds = (glob: string): boolean => {
    const matches = picomatch([glob, `${glob}/**`], { dot: true });
    return files.named('*').some((path) => matches(path) && !countsAnyway(path));
  };
  return globs
    .filter(isInRepo)
    .flatMap((glob) => alternativesOf(glob) ?? [])
    .filter(adds);
}

/** A build's whole folders are found when it runs. `outputs:` ends that search, so it is all of them or none. */
function outputsFrom(listed: string[], dir: string, top: string, files: RepoFiles): string[] {
  const globs = listed.filter((glob) => !glob.startsWith('!')).map((glob) => fromRoot(glob, dir, top));
  const isMade = (glob: string): boolean => {
    const matches = picomatch([glob, `${glob}/**`], { dot: true });
    return (
      isInRepo(glob) &&
      !glob.split('/').some(isLitter) &&
      !glob.endsWith('.tsbuildinfo') &&
      !files.named('*').some((path) => matches(path))
    );
  };
  const made = globs.filter(isMade);
  const isFolder = (glob: string): boolean => isWithin(glob, dir) && /\/\*\*(?:\/\*)?$|(?:^|\/)\.?[^./*]+$/.test(glob);
  const named = outputsOf(dir, files)?.named ?? [];
  if (made.every((glob) => isFolder(glob) || named.some((path) => isWithin(glob, path)))) return [];
  const written = (glob: string): string => (isWithin(glob, dir) ? relativeTo(dir, glob) : `/${glob}`);
  const excluded = listed.flatMap((glob) =>
    glob.startsWith('!') ? `!${written(fromRoot(glob.slice(1), dir, top))}` : [],
  );
  return [...made.map(written), ...excluded];
}

/** What turbo knows about the app in `dir` that we would not find by ourselves, as snuff.yaml writes it. */
export function turboSettings(dir: string, files: RepoFiles): TurboSettings {
  const top = workspaceOf(dir, files).dir;
  const config = configIn(top, files);
  if (!config || !files.has(inDir(dir, 'package.json'))) return {};
  const all = tasksFor(dir, files);
  const tasks = [...all].flatMap(([name, task]) => (STEP_TASK.test(name) ? [task] : []));
  const listed = (key: string): string[] => tasks.flatMap((task) => stringsAt(task, key));
  const global = ['globalDependencies', 'globalDotEnv', 'global.inputs'].flatMap((key) => stringsAt(config, key));
  // Before version 2, a variable could be a dependency: `$API_URL`.
  const asDependencies = [...global, ...listed('dependsOn')].flatMap((one) => /^\$(\w+)$/.exec(one)?.[1] ?? []);
  const variables = [
    ...stringsAt(config, 'globalEnv'),
    ...stringsAt(config, 'global.env'),
    ...listed('env'),
    ...asDependencies,
  ];
  const isGlob = (one: string): boolean => !/^!|^\$\w+\$?$/.test(one);
  const globs = [
    ...global.filter(isGlob).map((glob) => fromRoot(glob, top, top)),
    ...listed('inputs')
      .filter(isGlob)
      .map((glob) => fromRoot(glob, dir, top)),
  ];
  const settings = {
    env: variablesOf(variables, dir, files),
    outputs: outputsFrom(stringsAt(all.get('build'), 'outputs'), dir, top, files),
    paths: inputsOf([...new Set(globs)], dir, files),
  };
  return Object.fromEntries(Object.entries(settings).filter(([, values]) => values.length > 0));
}

/** The tasks that turbo can run to an end, in each workspace that uses it. */
export function turboEntries(files: RepoFiles, appDirs: string[]): Entry[] {
  const sources = NAMES.flatMap((name) => files.named(name));
  const tops = new Set(sources.map(parentOf).filter((dir) => !valueAt(configIn(dir, files), 'extends')));
  return [...tops]
    .filter((dir) => dir === ROOT || !tops.has(ROOT))
    .flatMap((cwd) => {
      const dirs = new Set([cwd, ...appDirs.filter((dir) => workspaceOf(cwd, files).members.has(dir))]);
      const names = new Set([...dirs].flatMap((dir) => [...tasksFor(dir, files).keys()]));
      const source = sourceIn(cwd, files) as string;
      return [...names].map(
        (name): Entry => ({ source, trigger: 'task', name, cwd, run: `turbo run ${shellQuote(name)}` }),
      );
    });
}
