import { dirname, resolve } from 'node:path';
import { findRepo, mainWorktreeOf, type Repo } from '../../git/repo.js';
import { type Loosening, looseningLine } from '../../policy/loosened/loosening.js';
import { fileList, fitted } from '../../report/hook-reason.js';
import { namesIn, tryRead } from '../../state/disk.js';
import { MOST_BLOCKS } from './block-rule.js';
import { endTurn, type Judge, type TurnVerdict } from './end-of-turn.js';
import { logEvent } from './hook-state.js';
import { isSubagent, isUnderWay, sessionOf } from './payload-fields.js';
import { disablesHooks } from './settings-change.js';
import { noteAddedWorktrees } from './tool-call.js';
import type { Call } from './turn.js';
import { notesIn, readNote, type TurnNote, writeNote } from './turn-note.js';
import { leftBy } from './turn-work.js';
import { storedVerdict, storeVerdict } from './verdict.js';

const LOOSENED_CHARACTERS = 2500;
/** A session that was killed leaves its turn open. */
const ABANDONED_MS = 3_600_000;

interface Checked extends TurnVerdict {
  repo: Repo;
  note?: TurnNote;
  loosened: Loosening[];
}

/** A command that names a path may only be reading it. If another agent was at work there, the changes are its own. */
function isAnothers(repo: Repo, { visit, at, session }: TurnNote): boolean {
  const wasAtWork = (other: TurnNote): boolean => other.seenAt + (other.isOpen ? ABANDONED_MS : 0) >= at;
  return (
    visit === 'named' && notesIn(repo).some((it) => it.session !== session && it.visit !== 'named' && wasAtWork(it))
  );
}

/** The checkout that the agent stands in, and then the others that its turn has touched. */
function touchedCheckouts(here: Repo, call: Call): Repo[] {
  const folder = `${here.commonDir}/worktrees`;
  const linked = namesIn(folder).map((name) =>
    dirname(resolve(folder, name, `${tryRead(`${folder}/${name}/gitdir`)}`.trim())),
  );
  const all = [mainWorktreeOf(here), ...linked].flatMap((root) => findRepo(root) ?? []);
  for (const repo of all) noteAddedWorktrees(repo, call);
  const noted = all.filter((repo) => {
    const note = readNote(repo, call);
    if (!note?.isOpen || !isAnothers(repo, note)) return note?.isOpen;
    writeNote(repo, call, { ...note, isOpen: false });
    return false;
  });
  return [...new Map([here, ...noted].map((repo) => [repo.root, repo])).values()];
}

function listed(loosened: Loosening[]): string {
  return fitted(fileList(loosened.map(looseningLine)).join('\n'), LOOSENED_CHARACTERS);
}

function joined(parts: (string | false | undefined)[]): string | undefined {
  return fitted(parts.filter(Boolean).join('\n\n')) || undefined;
}

/** Adds a settings file that still switches the hooks off, and that the comparison could not see. */
function withSwitchedOff(repo: Repo, found: Loosening[], path?: string): Loosening[] {
  const isMissed = path && disablesHooks(resolve(repo.root, path)) && !found.some((one) => one.path === path);
  return isMissed ? [...found, { kind: 'hook', path, message: 'disableAllHooks is true' }] : found;
}

/** Judges one checkout. Each loosened check sends the agent back once, since a person may have asked for it. */
async function check(call: Call, hook: Judge, repo: Repo): Promise<Checked> {
  const note = readNote(repo, call);
  const result = await endTurn(call, { ...hook, repo, note, mayBeBroken: !!note });
  const loosened = withSwitchedOff(repo, result.turn?.loosened ?? [], note?.switchedOff);
  const keys = loosened.map(({ path, message }) => `${path} ${message}`);
  const isNew = note && note.blocks < MOST_BLOCKS && keys.some((key) => !note.loosened.includes(key));
  if (isNew) note.loosened.push(...keys);
  const list = `this turn loosened the checks in ${repo.root}:\n${listed(loosened)}`;
  if (loosened.length > 0) logEvent(repo, 'loosened', { agent: call.agent, loosened });
  const ask = 'Undo each, and make the checks pass as they were. If the person asked for one, keep it and say why.';
  const block = joined([isNew && `snuff: ${list}\n${ask}`, result.block]);
  return { ...result, repo, note, loosened, block, tell: joined([result.tell, keys.length > 0 && `snuff: ${list}`]) };
}

function record(call: Call, all: Checked[], isBlocked: boolean): void {
  const summary = all.flatMap((one) => one.summary ?? []).join('; ') || undefined;
  const loosened = all.flatMap((one) => one.loosened);
  const verdict = summary ? 'red' : loosened.length > 0 ? 'loosened' : 'green';
  const isIdle = all.every(({ turn }) => turn?.isIdle) && loosened.length === 0;
  for (const { repo, note, turn, content } of all) {
    // A question that follows a red turn does not make it green.
    const last = isIdle && storedVerdict(repo);
    const standing = last && last.content === content ? last : ({ verdict, summary, loosened } as const);
    storeVerdict(repo, { ...standing, agent: call.agent, session: sessionOf(call.payload), content });
    if (!note) continue;
    const left = turn?.work && !isBlocked ? leftBy(turn.workspace, turn.work) : note.left;
    writeNote(repo, call, { ...note, left, isOpen: isBlocked, blocks: note.blocks + Number(isBlocked) });
  }
}

/** `snuff hook stop`, over every checkout that the turn has touched. */
export async function stopTurn(call: Call, hook: Judge): Promise<TurnVerdict> {
  const { payload } = call;
  const { repo: here } = hook;
  if (!here) return endTurn(call, hook);
  // A subagent that shares its parent's checkout cannot be told from its siblings, so the parent answers for it.
  if (isUnderWay(payload) || (isSubagent(payload) && !readNote(here, call)?.visit)) return {};
  const all: Checked[] = [];
  for (const repo of isSubagent(payload) ? [here] : touchedCheckouts(here, call)) {
    const checked = await check(call, { ...hook, headStart: all.length === 0 ? hook.headStart : undefined }, repo);
    if (!checked.isGreen && !checked.summary) return {};
    all.push(checked);
  }
  const block = joined(all.map((one) => one.block));
  record(call, all, !!block);
  // The parent's stop looks at a subagent's worktree again, since only its verdict reaches the person.
  const [{ note }] = all as [Checked];
  if (isSubagent(payload) && note && !block) writeNote(here, call, { ...note, isOpen: true });
  return {
    block,
    tell: joined(all.map((one) => one.tell)),
    isGreen: !block && !note && all.length === 1 && all[0]?.isGreen,
  };
}
