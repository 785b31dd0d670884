export const MOST_BLOCKS = 3;
const REDS_KEPT = 20;

/** Why the agent should not stop. */
export interface Finding {
  /** A few words for the person, such as the names of the red checks. */
  summary: string;
  /** The whole message for the agent. */
  reason: string;
  /** Equal for the same red. */
  identity: string;
  /** The ids of the red checks. */
  checks?: string[];
}

/** What one hook remembers of one session, from its first red until its next green. */
export interface BlockMemory {
  at: number;
  /** The identities of the reds that the agent has been sent back for. */
  reds: string[];
  /** The ids of the checks that have been red. */
  checks?: string[];
  /** In this turn. */
  blocks: number;
  /** The last answer. */
  blocked: boolean;
  /** A digest of the files as the last answer left them. */
  content?: string;
}

export interface Stop extends Pick<Finding, 'identity' | 'checks'> {
  /** The harness's word on whether this turn has been sent back before. */
  isRepeat: boolean | undefined;
  /** Digests of the files as the agent left them, and as the checks did. */
  before?: string;
  after?: string;
}

/** Decides a red stop: the result's `blocked` is the answer. */
export function afterRed(past: BlockMemory | undefined, stop: Stop, now: number): BlockMemory {
  const reds = past?.reds ?? [];
  const blocks = (stop.isRepeat ?? past?.blocked) ? (past?.blocks ?? 0) : 0;
  // A fix can fail with the very same output. What tells it from giving up is that the agent changed something.
  const isFailedFix = past?.blocked === true && past.content !== stop.before;
  const blocked = blocks < MOST_BLOCKS && (isFailedFix || !reds.includes(stop.identity));
  return {
    at: now,
    reds: blocked ? [...reds, stop.identity].slice(-REDS_KEPT) : reds,
    checks: [...new Set([...(past?.checks ?? []), ...(stop.checks ?? [])])],
    blocks: blocks + Number(blocked),
    blocked,
    content: stop.after,
  };
}
