import { dirname, resolve } from 'node:path';
import { findRepo, prepareStateDir, type Repo } from '../../git/repo.js';
import { splitWords } from '../../policy/calls/words.js';
import { statOf, tryRead } from '../../state/disk.js';
import { objectOf, type Payload } from './payload.js';
import { textOf } from './payload-fields.js';
import { beginTurn, type Caller, openTurn, readNote, reflogOf, writeNote } from './turn-note.js';

function inputOf(payload: Payload): Payload {
  const given = payload.tool_input ?? payload.toolArgs;
  return objectOf(given) ?? (textOf(given) ? { input: given } : payload);
}

function textIn(payload: Payload): string {
  const { command, input, patchText } = inputOf(payload);
  return textOf(command ?? input ?? patchText) ?? '';
}

/** The files that an edit event names, as it names them. */
export function editedFiles(payload: Payload): string[] {
  // Older Copilots call the hook for every tool, and `view` has a path too.
  if (/^(view|read|grep|glob)/i.test(`${payload.toolName ?? payload.tool_name}`)) return [];
  const input = inputOf(payload);
  const path = textOf(input.file_path ?? input.filePath ?? input.notebook_path ?? input.path);
  return path ? [path] : (textIn(payload).match(/(?<=^\*\*\* (?:(?:Add|Update|Delete) File|Move to): ).+/gm) ?? []);
}

/** Empty for a tool that edits. */
export function commandOf(payload: Payload): string {
  return editedFiles(payload).length > 0 ? '' : textIn(payload);
}

/** The worktree of `home`'s repo that holds the path, which need not exist yet. */
export function worktreeAt(home: Repo, path: string): Repo | undefined {
  if (!statOf(path)) return worktreeAt(home, dirname(path));
  const repo = findRepo(path);
  return repo?.commonDir === home.commonDir ? repo : undefined;
}

/** The command that made a worktree may have edited it too, so the turn there starts from its first commit. */
export function noteAddedWorktrees(home: Repo, caller: Caller): void {
  const note = readNote(home, caller);
  if (!note?.isOpen) return;
  const { at, added } = note;
  for (const repo of added.flatMap((path) => (statOf(`${path}/.git`) && worktreeAt(home, path)) || [])) {
    const commit = tryRead(reflogOf(repo))?.split(' ', 2)[1];
    if (!commit || readNote(repo, caller)?.at === at) continue;
    prepareStateDir(repo);
    openTurn(repo, caller, { at, start: { commit, changes: {} }, reflog: 0, visit: 'worked', left: {} });
  }
}

/** `snuff hook tool`: notes that the agent is at work, in each worktree that the call may change. */
export async function noteToolCall(home: Repo, caller: Caller, folder: string): Promise<void> {
  const edited = editedFiles(caller.payload).map((path) => resolve(folder, path));
  const command = commandOf(caller.payload);
  const { workdir, dir_path } = inputOf(caller.payload);
  const cwd = resolve(folder, textOf(workdir ?? dir_path) ?? '');
  const named = splitWords(command.replace(/[;&|<>()=]/g, ' ')).flatMap((word) =>
    /^[^\0\n]{1,255}$/.test(word) ? resolve(cwd, word) : [],
  );
  const added = /\bworktree +add\b/.test(command) ? named.filter((path) => !statOf(path)) : [];
  noteAddedWorktrees(home, caller);
  const hasWorktrees = statOf(`${home.commonDir}/worktrees`);
  const checkoutsOf = (paths: string[]): Repo[] =>
    hasWorktrees ? [...new Set(paths)].flatMap((path) => worktreeAt(home, path) ?? []) : [];
  const worked = [home, ...checkoutsOf([cwd, ...edited])];
  for (const repo of new Map([...worked, ...checkoutsOf(named)].map((one) => [one.root, one])).values()) {
    const visit = worked.some(({ root }) => root === repo.root) ? 'worked' : 'named';
    if (hasWorktrees && !readNote(repo, caller)?.isOpen) await beginTurn(repo, caller, visit);
    const note = readNote(repo, caller);
    if (!note?.isOpen) continue;
    writeNote(repo, caller, {
      ...note,
      visit: note.visit === 'named' ? visit : note.visit,
      edited: [...new Set([...note.edited, ...edited])],
      added: [...note.added, ...added],
    });
  }
}
