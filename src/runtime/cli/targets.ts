import { basename, dirname, join, relative, resolve } from 'node:path';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Phase } from '../model/check.js';
import { REPO_CHECK_ID } from '../model/layout.js';
import { isWithin, nameOf, ROOT } from '../model/paths.js';
import type { App } from '../model/project.js';
import { gitignoreTest, inScope } from '../model/scope.js';
import { suggest } from '../model/suggest.js';
import { UserError } from '../model/user-error.js';
import { checkIds } from '../plan/gate-selection.js';
import { lstatOf, realPathOf } from '../state/disk.js';

const PHASES_WITH_PATHS: Phase[] = ['changed', 'format', 'lint', 'test'];

export interface Targets {
  /** Absent when paths alone were given to `changed`, which then selects by them. */
  ids?: string[];
  /** From the repo root. */
  paths: string[];
}

function pathFromRoot({ repo }: Workspace, word: string): string | undefined {
  const path = resolve(word);
  if (!lstatOf(path)) return undefined;
  const real = join(realPathOf(dirname(path)), basename(path));
  return isWithin(real, repo.root) ? relative(repo.root, real) || ROOT : undefined;
}

/** The ids of the apps that a word names: by id, folder as seen from here, package name, last part, or a glob of these. */
export function findApps(workspace: Workspace, word: string): string[] {
  const { apps } = workspace.project;
  const [name, path] = [word.replace(/\/+$/, ''), pathFromRoot(workspace, word)];
  const exact = apps.find((app) => app.id === name) ?? apps.find((app) => app.dir === path);
  if (exact) return [exact.id];
  const idsOf = (test: (app: App) => boolean): string[] => apps.filter(test).map((app) => app.id);
  if (/[*?]/.test(name) && path === undefined) {
    const matches = gitignoreTest([`/${name.replace(/^\.\//, '')}`]);
    return idsOf((app) => [app.id, nameOf(app.id), ...app.packageNames].some(matches));
  }
  const byLastPart = idsOf((app) => nameOf(app.id) === name);
  const byPackage = idsOf((app) => app.packageNames.includes(name));
  const found = [byLastPart, byPackage].find((ids) => ids.length === 1) ?? [...new Set([...byLastPart, ...byPackage])];
  if (found.length > 1) throw new UserError(`"${word}" could be ${found.join(' or ')}. Give the whole name`);
  return found;
}

export function splitList(word: string): string[] {
  const parts = word.split(',').flatMap((part) => part.trim() || []);
  // An empty variable in a script must be an unknown name, not a choice of everything.
  return parts.length > 0 ? parts : [word];
}

/**
 * The ids of the checks that the words name. A word is a name, or else a list of them with commas. An unknown
 * one may be a slip for one of `commands`.
 */
export function resolveNames(
  workspace: Workspace,
  words: string[],
  kind = 'app or gate',
  commands: string[] = [],
): string[] {
  const ids = checkIds(workspace);
  return words
    .flatMap((word) => (ids.includes(word) ? word : splitList(word)))
    .flatMap((word) => {
      const found = ids.includes(word) ? [word] : word ? findApps(workspace, word) : [];
      if (found.length === 0) throw new UserError(`unknown ${kind} "${word}". ${suggest(word, ids, commands)}`);
      return found;
    });
}

/** Reads a phase's arguments: apps, gates under `ci`, and paths under the phases that take them. */
export function resolveTargets(workspace: Workspace, phase: Phase, words: string[]): Targets {
  const { apps, gates } = workspace.project;
  const others = [REPO_CHECK_ID, ...(phase === 'ci' ? gates.map((gate) => gate.name) : [])];
  const ids: string[] = [];
  const paths: string[] = [];
  for (const word of words) {
    const found = others.includes(word) ? [word] : findApps(workspace, word);
    const path = PHASES_WITH_PATHS.includes(phase) ? pathFromRoot(workspace, word) : undefined;
    if (found.length > 0) ids.push(...found);
    else if (path !== undefined) paths.push(path);
    else throw new UserError(`no app is named "${word}". ${suggest(word, [...apps.map((app) => app.id), ...others])}`);
  }
  if (phase === 'changed') {
    const files = paths.flatMap((path) => workspace.tree.disk.entries({ path }).map((entry) => entry.path));
    return { ids: ids.length > 0 ? ids : undefined, paths: files.length > 0 ? files : paths };
  }
  for (const path of paths) {
    const holders = apps.filter(
      (app) => isWithin(app.dir, path) || app.inputs.own.some((scope) => inScope(scope, path)),
    );
    if (holders.length === 0) throw new UserError(`${path} is in no app. Name an app, or a path inside one`);
    ids.push(...holders.map((app) => app.id));
  }
  return { ids, paths };
}
