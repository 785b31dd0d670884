import { realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Phase } from '../model/check.js';
import { REPO_CHECK_ID } from '../model/layout.js';
import { isWithin, nameOf, ROOT } from '../model/paths.js';
import { inScope } from '../model/scope.js';
import { suggest } from '../model/suggest.js';
import { UserError } from '../model/user-error.js';
import { lstatOf } from '../state/stamp.js';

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
  const real = join(realpathSync(dirname(path)), basename(path));
  return isWithin(real, repo.root) ? relative(repo.root, real) || ROOT : undefined;
}

/** The id of the app that a word names: its id, its folder as seen from here, or the last part of either if unique. */
export function findApp(workspace: Workspace, word: string): string | undefined {
  const { apps } = workspace.project;
  const [name, path] = [word.replace(/\/+$/, ''), pathFromRoot(workspace, word)];
  const exact = apps.find((app) => app.id === name) ?? apps.find((app) => app.dir === path);
  const byLastPart = apps.filter((app) => nameOf(app.id) === name).map((app) => app.id);
  if (exact || byLastPart.length < 2) return exact?.id ?? byLastPart[0];
  throw new UserError(`"${word}" could be ${byLastPart.join(' or ')}. Give the whole name`);
}

/** Reads a phase's arguments: apps, gates under `ci`, and paths under the phases that take them. */
export function resolveTargets(workspace: Workspace, phase: Phase, words: string[]): Targets {
  const { apps, gates } = workspace.project;
  const others = [REPO_CHECK_ID, ...(phase === 'ci' ? gates.map((gate) => gate.name) : [])];
  const ids: string[] = [];
  const paths: string[] = [];
  for (const word of words) {
    const id = others.includes(word) ? word : findApp(workspace, word);
    const path = PHASES_WITH_PATHS.includes(phase) ? pathFromRoot(workspace, word) : undefined;
    if (id !== undefined) ids.push(id);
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
