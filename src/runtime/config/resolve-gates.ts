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
  fail(keys: KeyPath, problem: string): Error;
}

function toGate(entry: GateEntry, root: string, { source, dir, label }: Origin): Gate {
  const { defaults } = source.manifest;
  const { each: _, if: condition, paths, outputs = [], ...given } = entry;
  const fromRoot = (path: string): string => relative(root, resolve(dir, path)) || ROOT;
  const home = findRepo(dir)?.root ?? (isWithin(dir, root) ? root : dir);
  const apps = Object.keys(source.manifest.apps ?? {}).map(appDirOf);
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
    paths: paths && scopeOfGlobs(relative(home, dir), paths),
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
  if (!file) throw fail(`include "${path}" holds no snuff.yaml or snuff.json. Mend the path, or run snuff init there`);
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
    if (expanded.length === 0) throw fail(['each'], `each: "${entry.each}" matches no folder. Mend the glob`);
    for (const one of expanded) {
      spend(['gates', index]);
      placed.push({ gate: toGate(one, root, origin), fail });
    }
  }
  for (const [index, path] of (manifest.include ?? []).entries()) {
    spend(['include', index]);
    collect(root, openInclude(root, origin, index, path), placed, budget);
  }
}

function checkGraph(placed: Placed[], appIds: string[]): void {
  const taken = new Set([...appIds, REPO_CHECK_ID]);
  for (const { gate, fail } of placed) {
    if (taken.has(gate.name))
      throw fail(['name'], `duplicate gate name "${gate.name}". Give each gate and app its own`);
    taken.add(gate.name);
  }
  taken.delete(REPO_CHECK_ID);
  for (const { gate, fail } of placed) {
    const unknown = gate.needs.find((need) => !taken.has(need));
    if (unknown)
      throw fail(['needs'], `"${gate.name}" needs unknown gate "${unknown}". ${suggest(unknown, [...taken])}`);
  }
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
  return placed.map(({ gate }) => gate);
}
