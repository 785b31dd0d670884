import type { Project } from '../model/project.js';
import { suggest } from '../model/suggest.js';
import { UserError } from '../model/user-error.js';
import { withNeeds } from './gate-check.js';

export interface Selection {
  /** Gates and apps, from the arguments and `--only`. */
  only?: string[];
  skip?: string[];
  tags?: string[];
  /** Narrows the choice further, as `--rerun-failed` does. */
  among?: (id: string) => boolean;
}

function refuseUnknown(what: string, given: string[], known: string[]): void {
  const knownSet = new Set(known);
  const unknown = given.find((word) => !knownSet.has(word));
  if (unknown !== undefined) throw new UserError(`unknown ${what} "${unknown}". ${suggest(unknown, [...knownSet])}`);
}

/**
 * The ids to run, out of `ids`: those that every given filter keeps, with what they need. `--skip` has the last word,
 * so it also takes out a gate that another needs.
 */
export function selectGates({ gates }: Project, ids: string[], selection: Selection): Set<string> {
  const { only = [], skip = [], tags = [], among } = selection;
  refuseUnknown('gate', [...only, ...skip], ids);
  refuseUnknown(
    'tag',
    tags,
    gates.flatMap((gate) => gate.tags),
  );
  const left = new Set(skip);
  const tagged = new Set(gates.flatMap((gate) => (gate.tags.some((tag) => tags.includes(tag)) ? gate.name : [])));
  const named = (only.length > 0 ? only : ids).filter((id) => tags.length === 0 || tagged.has(id));
  if (named.length === 0 && only.length > 0)
    throw new UserError('none of the named gates has that tag. Drop one filter');
  const chosen = named.filter((id) => !left.has(id) && (among?.(id) ?? true));
  const kept = gates.filter((gate) => !left.has(gate.name));
  return new Set([...withNeeds(kept, chosen)].filter((id) => !left.has(id)));
}
