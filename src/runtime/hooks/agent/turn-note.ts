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
import type { Agent } from './harnesses.js';
import { objectOf, type Payload, sessionOf } from './payload.js';

const KEPT_MS = 7 * 86_400_000;
const LARGEST_KEPT_FILE = 1 << 20;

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
  /** The turn began in another checkout, and a tool call led here. */
  isVisit?: boolean;
  /** How often a stop has sent the agent back. */
  blocks: number;
  /** The loosened checks that it has been sent back for. */
  loosened: string[];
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

export function writeNote(repo: Repo, caller: Caller, note: TurnNote): void {
  tryWriteWhole(noteFile(repo, caller), JSON.stringify(note));
}

/** Of every session. */
export function notesIn(repo: Repo): TurnNote[] {
  return noteFiles(repo).flatMap((file) => noteAt(file) ?? []);
}

export function reflogOf({ gitDir }: Repo): string {
  return `${gitDir}/logs/HEAD`;
}

/**
 * Notes the content, unless the session's turn is still open. Gemini and Copilot report a block as a new prompt, and a
 * person may type one while the agent works: starting afresh there would leave its edits unchecked.
 */
export async function beginTurn(repo: Repo, caller: Caller, isVisit?: boolean, headStart?: HeadStart): Promise<void> {
  const last = readNote(repo, caller);
  if (last?.isOpen) return;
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
  if (unsaved.length > 0) await tryGit(repo.root, ['hash-object', '-w', '--stdin-paths'], { input: unsaved.join('') });
  for (const file of last ? [] : noteFiles(repo)) {
    if (at - (statOf(file)?.mtimeMs ?? at) > KEPT_MS) rmSync(file, { force: true });
  }
  const fresh = { at, start, reflog, isOpen: true, isVisit, blocks: 0, loosened: [], added: [] };
  writeNote(repo, caller, { session: sessionOf(caller.payload), ...fresh, left: last?.left ?? {} });
}
