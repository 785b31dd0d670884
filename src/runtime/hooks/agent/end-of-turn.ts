import { openWorkspace, type Workspace, type WorkspaceOptions } from '../../fingerprint/workspace.js';
import { prepareStateDir, type Repo } from '../../git/repo.js';
import { digest, digestOf } from '../../model/digest.js';
import { messageOf, UserError } from '../../model/user-error.js';
import { fitted } from '../../report/hook-reason.js';
import { identityOf } from '../../report/identity.js';
import { acquireLock, checkoutLock, type Lock } from '../../run/lock.js';
import { afterRed, type Finding, MOST_BLOCKS } from './block-rule.js';
import { logEvent, readBlocks, writeBlocks } from './hook-state.js';
import { isRepeat, sessionOf } from './payload-fields.js';
import { type Call, contentOf, startedAt, Turn } from './turn.js';
import type { TurnNote } from './turn-note.js';

/** Names the checkout whose hook is at work, for an agent that one of its checks starts there. */
const INSIDE_VARIABLE = 'SNUFF_IN_HOOK';

/** Empty when there was nothing to check. */
export interface TurnVerdict {
  isGreen?: boolean;
  /** Send the agent back with this. */
  block?: string;
  /** Let it stop, and say this to the person. */
  tell?: string;
  /** What is red. */
  summary?: string;
  turn?: Turn;
  /** A digest of the files as the checks left them. */
  content?: string;
}

export interface Judge extends WorkspaceOptions {
  /** Absent outside a repo. */
  repo?: Repo;
  /** Tells this hook from another that is wired to the same event. */
  args: string[];
  note?: TurnNote;
  /** What is wrong with the call itself. */
  mistake?: unknown;
  judge(turn: Turn): Promise<Finding | undefined>;
}

function findingOfError(error: unknown): Finding {
  const isOurs = error instanceof UserError;
  if (isOurs && error.exitCode > 128) throw error;
  const message = messageOf(error);
  const reason = fitted(
    `snuff ${isOurs ? 'could not check this turn' : 'crashed, so this turn is not checked'}: ${message}`,
  );
  return { summary: message.slice(0, 200), reason, identity: identityOf([reason]) };
}

function answerTo({ summary, reason }: Finding, blocks: boolean, count = 0): TurnVerdict {
  const why = count < MOST_BLOCKS ? 'same as before' : `sent back ${MOST_BLOCKS} times this turn`;
  return blocks ? { block: reason } : { tell: `snuff: still red (${summary}) — ${why}, not blocking again` };
}

/** The pipeline of every end-of-turn hook: one at a time in a checkout, in time, and never in a loop. */
export async function endTurn(call: Call, hook: Judge): Promise<TurnVerdict> {
  const { agent, payload, deadline } = call;
  const { repo, mistake, note } = hook;
  // Cursor also calls the hook after a turn that the person cancelled, or that failed.
  if (payload.status === 'aborted' || payload.status === 'error') return {};
  if (!repo) return mistake ? answerTo(findingOfError(mistake), !isRepeat(payload)) : {};
  if (process.env[INSIDE_VARIABLE] === digest(repo.root)) return {};
  process.env[INSIDE_VARIABLE] = digest(repo.root);

  const key = digestOf([hook.args, sessionOf(payload)]);
  let lock: Lock | undefined;
  let workspace: Workspace | undefined;
  let turn: Turn | undefined;
  let before: string | undefined;
  const judge = async (): Promise<Finding | undefined> => {
    prepareStateDir(repo);
    lock = await acquireLock(checkoutLock(repo, '\0hook'));
    if (mistake) throw mistake;
    workspace = await openWorkspace(repo, { ...hook, headStart: lock.waited ? undefined : hook.headStart });
    before = contentOf(workspace);
    turn = new Turn(workspace, call, readBlocks(repo).get(key), note);
    return hook.judge(turn);
  };
  try {
    const finding = await deadline.bound(judge()).catch(findingOfError);
    const blocks = readBlocks(repo);
    const past = blocks.get(key);
    const content = workspace && contentOf(workspace);
    if (!finding) {
      if (!turn?.isIdle && blocks.delete(key)) writeBlocks(repo, blocks);
      return { isGreen: true, turn, content, tell: turn?.notes.map((line) => `snuff: ${line}`).join('\n') };
    }
    // The same hook, started twice for one stop, gives one answer and counts once. On a busy machine the second
    // may reach the lock only when the first has ended.
    const isTwin = past && past.at > startedAt() && past.at <= Date.now();
    const stop = { ...finding, isRepeat: note ? note.blocks > 0 : isRepeat(payload), before, after: content };
    const memory = isTwin ? past : afterRed(past, stop, Date.now());
    // With nowhere to count, only the harness's own marker can end a loop.
    const isBlocked = writeBlocks(repo, blocks.set(key, memory)) ? memory.blocked : !stop.isRepeat;
    logEvent(repo, isBlocked ? 'blocked' : 'still_red', { agent, summary: finding.summary });
    return { ...answerTo(finding, isBlocked, memory.blocks), summary: finding.summary, turn, content };
  } finally {
    delete process.env[INSIDE_VARIABLE];
    lock?.release();
  }
}
