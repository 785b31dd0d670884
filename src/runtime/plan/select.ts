import type { Phase } from '../model/check.js';
import { MANIFEST_NAMES, REPO_CHECK_PATHS } from '../model/layout.js';
import { isWithin } from '../model/paths.js';
import type { Selection } from './selection.js';

type Changes = Pick<Selection, 'phase' | 'changed' | 'isDiff' | 'all' | 'force'>;

/** An app or a gate, with the ids of those that it needs. */
export interface Needy {
  id: string;
  needs: string[];
}

/** The ids with all that they need, near and far. */
export function withNeeds(nodes: Needy[], ids: Iterable<string>): Set<string> {
  const needs = new Map(nodes.map((node) => [node.id, node.needs]));
  const all = new Set(ids);
  for (const id of all) for (const need of needs.get(id) ?? []) all.add(need);
  return all;
}

/** The ids with all that need them, near and far. */
export function withDependents(nodes: Needy[], ids: Iterable<string>): Set<string> {
  const dependents = new Map(nodes.map((node): [string, Needy] => [node.id, { id: node.id, needs: [] }]));
  for (const { id, needs } of nodes) for (const need of needs) dependents.get(need)?.needs.push(id);
  return withNeeds([...dependents.values()], ids);
}

function selectsEverything({ phase, changed, all, force, isDiff }: Changes): boolean {
  return !!(all || force) || phase === 'dependencies' || (changed.length === 0 && !isDiff && phase !== 'changed');
}

/** Whether every app is considered, whatever the changed paths touch. */
export function selectsEveryApp(changes: Changes): boolean {
  // An app's entry is one of its inputs, and its fingerprint knows whether that entry changed.
  const entriesMayDiffer = changes.phase === 'ci' && changes.changed.some((path) => MANIFEST_NAMES.includes(path));
  return entriesMayDiffer || selectsEverything(changes);
}

export function hasRepoCheck(phase: Phase): boolean {
  return phase === 'ci' || phase === 'test' || phase === 'changed';
}

export function selectsRepoCheck(changes: Changes, hasSelectedApp: boolean): boolean {
  const ownPaths = [...REPO_CHECK_PATHS, 'bin/_root-tests', 'bin/_root-changed'];
  const isTouched = changes.changed.some((path) => ownPaths.some((own) => isWithin(path, own)));
  return isTouched || selectsEverything(changes) || (hasSelectedApp && changes.phase !== 'changed');
}

/** What is known of an app that no dirty path selects. */
export interface UnselectedApp {
  /** Of its steps, on its present inputs. */
  statuses: ('passed' | 'failed' | 'pending')[];
  /** Absent when it has never passed here. */
  lastPass?: { hasSameAmbient: boolean };
  /** Absent when there is no remote base branch to compare with. */
  differsFromBase?: boolean;
}

/** Whether `ci` runs it all the same. */
export function decideUnselected(app: UnselectedApp): 'run' | 'skip' | 'never-checked' {
  const { statuses, lastPass, differsFromBase } = app;
  if (statuses.every((status) => status === 'passed')) return 'skip';
  if (statuses.includes('failed') || lastPass?.hasSameAmbient === false) return 'run';
  if (differsFromBase !== undefined) return differsFromBase ? 'run' : 'skip';
  return lastPass ? 'run' : 'never-checked';
}
