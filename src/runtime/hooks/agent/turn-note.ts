import { rmSync } from 'node:fs';
import { tryGit } from '../../git/git.js';
import type { HeadStart } from '../../git/head-start.js';
import { prepareStateDir, type Repo } from '../../git/repo.js';
import { revisionOf } from '../../git/revisions.js';
import { readWorkingTree } from '../../git/working-tree.js';
import { digest } from '../../model/digest.js';
import type { Revision } from '../../model/snapshot.js';
import { lstatOf, namesIn, statOf, tryRead } from '../../state/disk.js';
import { tryWriteWhole } from '../../state/write-whole.js';
import type { Agent } from './agents.js';
import { objectOf, type Payload } from './payload.js';
import { sessionOf } from './payload-fields.js';

const KEPT_MS = 7 * 86_400_000;
const LARGEST_KEPT_FILE = 1 << 20;
const MOST_KEPT_FILES = 500;
/** How long after its last hook an agent's command may still be writing. */
const BUSY_MS = 60_000;

/** Whose turn it is. */
export interface Caller {
  agent: Agent;
  payload: Payload;
}

/** What one checkout held when a session's latest turn began there. */
export interface TurnNote {
  session: string;
  at: number;
  start: Revision;
  /** The length of HEAD's reflog. */
  reflog: number;
  /** Until the agent is let stop. */
  isOpen: boolean;
  /** When a hook of the session last ran. */
  seenAt: number;
  /** The turn began in another checkout. A tool call worked here, or a command only named a path here. */
  visit?: 'worked' | 'named';
  /** The files that its edit tools were given. */
  edited: string[];
  /** The times between an interruption and the next prompt. What was written then is the person's. */
  pauses: [from: number, to: number][];
  /** How often a stop has sent the agent back. */
  blocks: number;
  /** The loosened checks that it has been sent back for. */
  loosened: string[];
  /** A settings file, which git may ignore, in which the turn has switched the hooks off. */
  switchedOff?: string;
  /** The files that the session has changed, as it left them. */
  left: Revision['changes'];
  /** Folders where a command may have made a worktree. */
  added: string[];
}

function noteFile({ stateDir }: Repo, { agent, payload }: Caller): string {
  return `${stateDir}/turns/${agent}-${digest(sessionOf(payload))}`;
}

function noteAt(file: string): TurnNote | undefined {
  const note = objectOf(tryRead(file));
  return note?.start ? (note as unknown as TurnNote) : undefined;
}

function noteFiles({ stateDir }: Repo): string[] {
  return namesIn(`${stateDir}/turns`).map((name) => `${stateDir}/turns/${name}`);
}

export function readNote(repo: Repo, caller: Caller): TurnNote | undefined {
  return noteAt(noteFile(repo, caller));
}

export function writeNote(repo: Repo, caller: Caller, note: Omit<TurnNote, 'seenAt'>): void {
  tryWriteWhole(noteFile(repo, caller), JSON.stringify({ ...note, seenAt: Date.now() }));
}

/** Of every session. */
export function notesIn(repo: Repo): TurnNote[] {
  return noteFiles(repo).flatMap((file) => noteAt(file) ?? []);
}

export function reflogOf({ gitDir }: Repo): string {
  return `${gitDir}/logs/HEAD`;
}

export function openTurn(
  repo: Repo,
  caller: Caller,
  facts: Pick<TurnNote, 'at' | 'start' | 'reflog' | 'visit' | 'left'>,
): void {
  const lists = { loosened: [], added: [], edited: [], pauses: [] };
  writeNote(repo, caller, { session: sessionOf(caller.payload), isOpen: true, blocks: 0, ...lists, ...facts });
}

/**
 * Notes the content, unless the session's turn is still open. Gemini and Copilot report a block as a new prompt, and a
 * person may interrupt the agent, or type while it works: starting afresh there would leave its edits unchecked.
 */
export async function beginTurn(
  repo: Repo,
  caller: Caller,
  visit?: TurnNote['visit'],
  headStart?: HeadStart,
): Promise<void> {
  const last = readNote(repo, caller);
  if (last?.isOpen) {
    const from = last.seenAt + BUSY_MS;
    // Cursor has no hook before a tool call, so its silence says nothing.
    if (from < Date.now() && caller.agent !== 'cursor') last.pauses.push([from, Date.now()]);
    return writeNote(repo, caller, last);
  }
  prepareStateDir(repo);
  const [at, reflog] = [Date.now(), statOf(reflogOf(repo))?.size ?? 0];
  const tree = await readWorkingTree(repo, { headStart });
  const start = revisionOf(tree, tree.disk);
  // The stop hook compares texts, and git does not have those of uncommitted files.
  const unsaved = Object.entries(start.changes).flatMap(([path, blob]) => {
    const stats =
      blob === last?.start.changes[path] || /^"|\n/.test(path) ? undefined : lstatOf(`${repo.root}/${path}`);
    return stats?.isFile() && stats.size < LARGEST_KEPT_FILE ? `${path}\n` : [];
  });
  const input = unsaved.slice(0, MOST_KEPT_FILES).join('');
  if (input) await tryGit(repo.root, ['hash-object', '-w', '--stdin-paths'], { input });
  for (const file of last ? [] : noteFiles(repo)) {
    if (at - (statOf(file)?.mtimeMs ?? at) > KEPT_MS) rmSync(file, { force: true });
  }
  openTurn(repo, caller, { at, start, reflog, visit, left: last?.left ?? {} });
}
