import { basename, dirname, relative, resolve } from 'node:path';
import { findRepo } from '../git/repo.js';
import { DEFAULT_TIMEOUT_SECONDS, PHASES } from '../model/check.js';
import { appId, MANIFEST_NAMES, REPO_CHECK_ID } from '../model/layout.js';
import { isWithin, ROOT } from '../model/paths.js';
import type { Gate } from '../model/project.js';
import { shellQuote } from '../model/shell-quote.js';
import { suggest } from '../model/suggest.js';
import { realPathOf, statOf } from '../state/disk.js';
import { cycleThrough } from './dependency-order.js';
import { expandEach } from './expand-each.js';
import { splitAtFiles } from './files-placeholder.js';
import { NEEDABLE_STEPS, setAppsRestedOn, stepsNamed } from './gate-needs.js';
import { outputScopes, scopeOfGlobs } from './gate-paths.js';
import type { GateEntry, Manifest } from './manifest-schema.js';
import { type KeyPath, type ManifestSource, readManifest } from './read-manifest.js';
import { readText } from './repo-files.js';
import { appDirOf } from './resolve-apps.js';

const MAX_GATES = 10_000;

/** One manifest of the tree of includes. `dir` is absolute. */
interface Origin {
  source: ManifestSource;
  dir: string;
  label: string;
  includedBy: string[];
  /** The same folder in the main worktree. */
  mainDir?: string;
}

interface Placed {
  gate: Gate;
  origin: Origin;
  fail(keys: KeyPath, problem: string): Error;
}

function appDirsOf({ source }: Origin): string[] {
  return Object.keys(source.manifest.apps ?? {}).map(appDirOf);
}

function withFilesOf(entry: GateEntry, fail: Placed['fail']): Gate['withFiles'] {
  const [run = [], fix = []] = (['run', 'fix'] as const).map((key) => {
    const parts = splitAtFiles(entry[key] ?? '');
    if (!parts) throw fail([key], '{files} must be a word of its own, outside any quoted text. Move it out');
    return parts;
  });
  if (run.length === 1 && fix.length > 1) throw fail(['fix'], 'fix: has {files}, but run: has not. Add it there too');
  return run.length > 1 ? { run, fix: fix.length > 1 ? fix : undefined } : undefined;
}

function toGate(entry: GateEntry, root: string, origin: Origin, fail: Placed['fail']): Gate {
  const { source, dir, label } = origin;
  const { defaults } = source.manifest;
  const withFiles = withFilesOf(entry, fail);
  const { each: _, if: condition, paths = withFiles && ['**'], outputs = [], ...given } = entry;
  const fromRoot = (path: string): string => relative(root, resolve(dir, path)) || ROOT;
  const home = findRepo(dir)?.root ?? (isWithin(dir, root) ? root : dir);
  const apps = appDirsOf(origin);
  const scope = paths && scopeOfGlobs(relative(home, dir), paths, !!withFiles);
  if (withFiles && !scope) throw fail(['paths'], 'with {files}, paths: must stay inside the repo. Fix the globs');
  return {
    commentOnly: false,
    allowFail: false,
    manual: false,
    retries: 0,
    tags: [],
    requires: [],
    requiresEnv: [],
    ...given,
    name: label + entry.name,
    manifest: source.path,
    needs: (entry.needs ?? []).map((need) => label + (apps.includes(appDirOf(need)) ? appId(appDirOf(need)) : need)),
    cwd: fromRoot(entry.cwd ?? ROOT),
    steps: [],
    restsOn: [],
    withFiles,
    paths: scope,
    outputs: home === root ? outputScopes(relative(root, dir) || ROOT, outputs) : [],
    foreignRoot: home === root ? undefined : home,
    env: { ...defaults?.env, ...entry.env },
    dotenv: [...(defaults?.dotenv ?? []), ...(entry.dotenv ?? [])].map(fromRoot),
    defaultTimeout: defaults?.timeout,
    when: entry.when ?? condition,
  };
}

function openInclude(root: string, origin: Origin, index: number, path: string): Origin {
  const fail = (problem: string): Error => origin.source.errorAt(['include', index], problem);
  // A repo's neighbours do not follow it into a linked worktree or a scratch checkout.
  const bases =
    origin.mainDir && !isWithin(resolve(origin.dir, path), root) ? [origin.dir, origin.mainDir] : [origin.dir];
  const file = bases
    .flatMap((base) => MANIFEST_NAMES.map((name) => resolve(base, path, name)))
    .find((at) => statOf(at));
  if (!file) throw fail(`include "${path}" holds no snuff.yaml or snuff.json. Fix the path, or run snuff init there`);
  const dir = realPathOf(dirname(file));
  const includedBy = [...origin.includedBy, origin.dir];
  if (includedBy.includes(dir)) {
    throw fail(`include cycle: ${[...includedBy, dir].map((at) => basename(at)).join(' → ')}. Remove one include`);
  }
  const label = `${origin.label}${basename(resolve(origin.dir, path))}/`;
  return { source: readManifest(relative(root, file), readText(file) ?? ''), dir, label, includedBy };
}

/** The apps of an included repo are checked by its own scripts, or it would ship with only its gates run. */
function appGates({ apps = {}, defaults }: Manifest): GateEntry[] {
  return Object.entries(apps).map(([key, { timeout = defaults?.timeout ?? DEFAULT_TIMEOUT_SECONDS }]) => {
    const name = appId(appDirOf(key));
    return { name, run: `bin/_dispatch ci -- ${shellQuote(name)}`, timeout: timeout * PHASES.length };
  });
}

function collect(root: string, origin: Origin, placed: Placed[], budget = { left: MAX_GATES }): void {
  const { manifest, errorAt } = origin.source;
  const spend = (keys: KeyPath): void => {
    if (--budget.left < 0) throw errorAt(keys, `more than ${MAX_GATES} gates and includes. Narrow each: or include:`);
  };
  const entries = [...(manifest.gates ?? []), ...(origin.label ? appGates(manifest) : [])];
  for (const [index, entry] of entries.entries()) {
    const fail = (keys: KeyPath, problem: string): Error => errorAt(['gates', index, ...keys], problem);
    if (entry.when && entry.if) throw fail(['if'], 'if: is another name for when:. Join the two with &&');
    const expanded = expandEach(entry, origin.dir);
    if (expanded.length === 0) throw fail(['each'], `each: "${entry.each}" matches no folder. Fix the glob`);
    for (const one of expanded) {
      spend(['gates', index]);
      placed.push({ gate: toGate(one, root, origin, fail), origin, fail });
    }
  }
  for (const [index, path] of (manifest.include ?? []).entries()) {
    spend(['include', index]);
    collect(root, openInclude(root, origin, index, path), placed, budget);
  }
}

/** Moves each need that is no name of a gate or an app to the gate's steps. */
function resolveSteps({ gate, origin, fail }: Placed, names: Set<string>): void {
  const { label } = origin;
  const dirs = appDirsOf(origin);
  gate.needs = gate.needs.flatMap((need) => {
    if (names.has(need)) return need;
    const steps = stepsNamed(need.slice(label.length), dirs);
    if (!steps) {
      const all = need.includes(':') ? dirs.flatMap((dir) => NEEDABLE_STEPS.map((step) => `${dir}:${step}`)) : [];
      throw fail(['needs'], `"${gate.name}" needs unknown gate "${need}". ${suggest(need, [...names, ...all])}`);
    }
    // An app of an included repo is one gate.
    if (label) return steps.map(({ app }) => label + app);
    gate.steps.push(...steps);
    return [];
  });
}

function checkGraph(placed: Placed[], appIds: string[]): void {
  const taken = new Set([...appIds, REPO_CHECK_ID]);
  for (const { gate, fail } of placed) {
    if (taken.has(gate.name))
      throw fail(['name'], `duplicate gate name "${gate.name}". Give each gate and app its own`);
    taken.add(gate.name);
  }
  taken.delete(REPO_CHECK_ID);
  for (const one of placed) resolveSteps(one, taken);
  const cycle = cycleThrough(
    placed.map(({ gate }) => gate.name),
    new Map(placed.map(({ gate }) => [gate.name, gate.needs])),
  );
  const culprit = cycle && placed.find(({ gate }) => gate.name === cycle[0]);
  if (culprit) throw culprit.fail(['needs'], `needs cycle: ${cycle.join(' → ')}. Remove one of these needs`);
}

/** The gates of the manifest in `dir` and of those that it includes, in the order written. */
export function resolveGates(
  root: string,
  dir: string,
  source: ManifestSource,
  appIds: string[],
  mainRoot = root,
): Gate[] {
  const placed: Placed[] = [];
  collect(root, { source, dir, label: '', includedBy: [], mainDir: resolve(mainRoot, relative(root, dir)) }, placed);
  checkGraph(placed, appIds);
  const gates = placed.map(({ gate }) => gate);
  setAppsRestedOn(gates, source.manifest);
  return gates;
}
