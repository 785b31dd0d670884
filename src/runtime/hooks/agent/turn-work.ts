import type { Workspace } from '../../fingerprint/workspace.js';
import type { LayeredSnapshot, Overlay } from '../../git/layered-snapshot.js';
import { toRaw } from '../../git/raw-path.js';
import { type Base, baseAt, resolveCommit, snapshotOfRevision } from '../../git/revisions.js';
import { POLICY_DIR } from '../../model/layout.js';
import { isWithin } from '../../model/paths.js';
import { lstatOf, readBytes, statOf } from '../../state/disk.js';
import { reflogOf, type TurnNote } from './turn-note.js';

/** Reflog messages of moves to commits that were written elsewhere. A conflict's resolution is written here. */
const ARRIVAL = /^(pull|merge|checkout|rebase)\b(?![^:]*\((continue|amend)\))/;

/** What an agent has done in one checkout. */
export interface TurnWork {
  note: TurnNote;
  /** The content that the turn began with, and what was pulled since. */
  before: LayeredSnapshot;
  /** The paths that differ from that. */
  changed: string[];
  /** Those, and what the session's earlier turns changed and nobody has touched since. */
  own: string[];
  /** The commits that the turn has made. */
  commits: string[];
  /** Its first commit, unless others have come in. */
  base?: Base;
}

/** Whether a time, in milliseconds, is one at which the turn had not begun or stood interrupted. */
export function isPersonsTime({ at, pauses }: TurnNote, time: number): boolean {
  // Git keeps whole seconds.
  return time < at - (at % 1000) || pauses.some(([from, to]) => from < time && time < to);
}

/** Those of the paths that the person wrote while the turn stood interrupted. */
function writtenInPauses({ repo }: Workspace, note: TurnNote, paths: string[]): string[] {
  const edited = note.edited.map((path) => statOf(path)?.ino);
  return paths.filter((path) => {
    const stats = lstatOf(`${repo.root}/${path}`);
    // A file that was moved here keeps a time from before the turn.
    return stats && stats.mtimeMs > note.at && isPersonsTime(note, stats.mtimeMs) && !edited.includes(stats.ino);
  });
}

/** A file that the person had edited stays theirs, so that no later turn is asked to commit it. */
export function isOwnWhole({ own, note: { start, left } }: TurnWork, path: string): boolean {
  return own.includes(path) && (start.changes[path] === undefined || start.changes[path] === left[path]);
}

/** For the note, once the turn has ended. */
export function leftBy({ tree }: Workspace, work: TurnWork): TurnNote['left'] {
  const paths = work.own.filter((path) => isOwnWhole(work, path));
  return Object.fromEntries(paths.map((path) => [path, tree.disk.blobOf(toRaw(path)) ?? null]));
}

/** Undefined when git no longer has the commit that the turn began on. */
export async function workSince(workspace: Workspace, note: TurnNote): Promise<TurnWork | undefined> {
  const { repo, tree } = workspace;
  const start = await snapshotOfRevision(repo, tree, note.start);
  if (!start) return undefined;
  const log = statOf(reflogOf(repo)) ? `${readBytes(reflogOf(repo)).subarray(note.reflog)}` : '';
  const first = await baseAt(repo, tree, note.start.commit);
  const [pulled, written, commits]: [Overlay, Set<string>, string[]] = [new Map(), new Set(), []];
  let last = first;
  for (const [, from, to = '', seconds, message = ''] of log.matchAll(/^(\w+) (\w+) .*? (\d+) \S+\t(.*)/gm)) {
    // An entry that does not follow on is from a log that git has since rewritten.
    if (from === to || (last.commit && from !== last.commit) || !(await resolveCommit(repo, to))) continue;
    const next = await baseAt(repo, tree, to);
    const merged = message.startsWith('commit (merge)') && (await baseAt(repo, tree, `${to}^2`));
    const isPersons = note.pauses.length > 0 && isPersonsTime(note, Number(seconds) * 1000);
    const source = merged || (ARRIVAL.test(message) && next);
    if (!isPersons && /^(commit|cherry-pick|revert|am)\b/.test(message)) commits.push(to);
    for (const path of next.snapshot.rawDifferences(last.snapshot)) {
      const blob = next.snapshot.blobOf(path);
      if (!source || source.snapshot.blobOf(path) !== blob) written.add(path);
      else if (!written.has(path)) pulled.set(path, blob ?? null);
    }
    last = next;
  }
  const theirs = note.pauses.length > 0 ? writtenInPauses(workspace, note, tree.disk.differences(start)) : [];
  const kept: Overlay = new Map(theirs.map(toRaw).map((path) => [path, tree.disk.blobOf(path) ?? null]));
  const before = start.with(pulled).with(kept);
  const changed = tree.disk.differences(before).filter((path) => !isWithin(path, POLICY_DIR));
  const earlier = Object.keys(note.left).filter((path) => (tree.disk.blobOf(toRaw(path)) ?? null) === note.left[path]);
  const own = [...new Set([...changed, ...earlier])];
  return { note, before, changed, own, commits, base: pulled.size > 0 ? undefined : first };
}
