import { isDeepStrictEqual } from 'node:util';
import { entriesAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import { type Contexts, resolve } from './expressions.js';

type Leg = Record<string, unknown>;

/** GitHub's own limit. */
const MOST_LEGS = 256;

/** The legs of a job's matrix. Undefined when an earlier job computes it. */
export function legsOf(job: unknown, contexts: Contexts): Leg[] | undefined {
  const matrix = resolve(valueAt(job, 'strategy.matrix') ?? {}, contexts);
  const lists = new Map(entriesAt(matrix, '').map(([key, list]) => [key, resolve(list, contexts)]));
  if (matrix === undefined || ![...lists.values()].every(Array.isArray)) return undefined;
  const listAt = (key: string): Leg[] => (lists.get(key) ?? []) as Leg[];
  const axes = [...lists.keys()].filter((key) => key !== 'include' && key !== 'exclude');
  const agrees = (leg: Leg, other: Leg): boolean =>
    entriesAt(other, '').every(([key, value]) => !axes.includes(key) || isDeepStrictEqual(leg[key], value));
  const legs = axes
    .reduce<Leg[]>(
      (some, key) => some.flatMap((leg) => listAt(key).map((value) => ({ ...leg, [key]: value }))).slice(0, MOST_LEGS),
      axes.length > 0 ? [{}] : [],
    )
    .filter((leg) => !listAt('exclude').some((excluded) => agrees(leg, excluded)));
  const added = listAt('include').filter((included) => {
    const extended = legs.filter((leg) => agrees(leg, included));
    for (const leg of extended) Object.assign(leg, included);
    return extended.length === 0;
  });
  return legs.length + added.length > 0 ? [...legs, ...added] : [{}];
}
