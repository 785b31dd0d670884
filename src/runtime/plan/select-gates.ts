import type { Project } from '../model/project.js';
import { suggest } from '../model/suggest.js';
import { UserError } from '../model/user-error.js';
import { gateNode } from './affected.js';
import { withNeeds } from './select.js';

export interface GateFilters {
  /** Gates and apps, from the arguments and `--only`. */
  only?: string[];
  skip?: string[];
  tags?: string[];
  /** Narrows the choice further, as `--rerun-failed` does. */
  among?: (id: string) => boolean;
}

/**
 * The ids to run, out of `ids`: those that every given filter keeps, with what they need. `--skip` has the last word,
 * so it also takes out a gate that another needs.
 */
export function selectGates({ gates }: Project, ids: string[], filters: GateFilters): Set<string> {
  const { only = [], skip = [], tags = [], among } = filters;
  const knownTags = [...new Set(gates.flatMap((gate) => gate.tags))];
  const unknown = tags.find((tag) => !knownTags.includes(tag));
  if (unknown !== undefined) throw new UserError(`unknown tag "${unknown}". ${suggest(unknown, knownTags)}`);
  const left = new Set(skip);
  const tagged = new Set(gates.flatMap((gate) => (gate.tags.some((tag) => tags.includes(tag)) ? gate.name : [])));
  const named = (only.length > 0 ? only : ids).filter((id) => tags.length === 0 || tagged.has(id));
  if (named.length === 0 && only.length > 0)
    throw new UserError('none of the named gates has that tag. Drop one filter');
  const chosen = named.filter((id) => !left.has(id) && (among?.(id) ?? true));
  const kept = gates.filter((gate) => !left.has(gate.name));
  return new Set([...withNeeds(kept.map(gateNode), chosen)].filter((id) => !left.has(id)));
}
