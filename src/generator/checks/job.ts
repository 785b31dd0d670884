import { groupBy } from '../detect/survey.js';
import { type Call, type Leaf, leavesOf } from './call.js';
import type { FollowedEntry } from './inventory.js';
import type { OwnCommand } from './own-check.js';

/** The commands that run one after the other in one checkout: a CI job, a hook or a task. */
export class Job {
  private readonly leaves: Leaf[];
  /** The gates made so far that build or generate what its later commands read. */
  readonly producers = new Set<string>();

  constructor(readonly entries: FollowedEntry[]) {
    this.leaves = entries.flatMap(({ calls }) => calls.flatMap(leavesOf));
  }

  before(call: Call): Leaf[] {
    return this.leaves.slice(0, this.leaves.indexOf(leavesOf(call)[0] as Leaf));
  }

  after(call: Call): Leaf[] {
    return this.leaves.slice(this.leaves.indexOf(leavesOf(call).at(-1) as Leaf) + 1);
  }

  /** A later `git diff --exit-code` says that the call must rewrite nothing. */
  forbidsRewrites(call: Call): boolean {
    return this.after(call).some(({ meaning }) => meaning.is === 'no-diff');
  }
}

/** The same for all that runs in one leg of a job, in one hook or in one task. */
export function jobKeyOf({ source, name, leg }: OwnCommand): string {
  return JSON.stringify([source, name, leg]);
}

export function jobsOf(entries: FollowedEntry[]): Job[] {
  const keyOf = ({ entry }: FollowedEntry): string =>
    JSON.stringify(entry.trigger === 'ci' ? [entry.source, entry.name] : entry);
  return [...groupBy(entries, keyOf).values()].map((some) => new Job(some));
}
