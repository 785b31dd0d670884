import type { Repo } from '../../git/repo.js';
import { readWorkingTree } from '../../git/working-tree.js';
import { ROOT } from '../../model/paths.js';
import type { Loosening } from '../../policy/loosened/loosening.js';
import { tryRead } from '../../state/disk.js';
import { tryWriteWhole } from '../../state/write-whole.js';
import type { Agent } from './agents.js';
import { whyNoHookRan } from './descriptors.js';
import { objectOf } from './payload.js';
import { notesIn } from './turn-note.js';

/** 2 is a wrong call, as for every command. */
export const EXIT_CODES = { green: 0, red: 1, loosened: 3, unchecked: 4 };

/** How a turn ended. */
export interface Verdict {
  verdict: keyof typeof EXIT_CODES;
  /** What is red, or why nothing was checked. */
  summary?: string;
  loosened: Loosening[];
  agent?: Agent;
  session?: string;
  at?: string;
  /** A digest of the files that it is about. */
  content?: string;
}

function verdictFile({ stateDir }: Repo): string {
  return `${stateDir}/verdict.json`;
}

export function storedVerdict(repo: Repo): Verdict | undefined {
  const stored = objectOf(tryRead(verdictFile(repo))) as Verdict | undefined;
  return stored && stored.verdict in EXIT_CODES ? stored : undefined;
}

export function storeVerdict(repo: Repo, verdict: Verdict): void {
  tryWriteWhole(verdictFile(repo), JSON.stringify({ ...verdict, at: new Date() }));
}

/** The stored verdict, if it is about the latest turn and the present files, and from `agent` where one is named. */
export async function lastVerdict(repo: Repo, agent?: Agent): Promise<Verdict> {
  const stored = storedVerdict(repo);
  const unchecked = (summary: string): Verdict => ({ verdict: 'unchecked', summary, loosened: [] });
  if (notesIn(repo).some(({ isOpen, at }) => isOpen && !(at <= Date.parse(`${stored?.at}`)))) {
    return unchecked('a turn has begun, and its stop hook has not answered');
  }
  if (agent && stored?.agent && stored.agent !== agent) return unchecked(`the last turn here was ${stored.agent}'s`);
  if (stored && stored.content === (await readWorkingTree(repo)).disk.digest({ path: ROOT })) return stored;
  const cause = `no stop hook has run ${stored ? 'since the files changed' : 'here'}`;
  return unchecked([cause, ...whyNoHookRan(repo.root)].join('. '));
}
