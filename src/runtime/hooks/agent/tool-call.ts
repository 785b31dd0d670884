import { dirname, resolve } from 'node:path';
import { findRepo, type Repo } from '../../git/repo.js';
import { splitWords } from '../../policy/calls/words.js';
import { guardsPushes } from '../../policy/state.js';
import { statOf } from '../../state/disk.js';
import { objectOf, type Payload, sessionOf, textOf } from './payload.js';
import { beginTurn, type Caller, notesIn, readNote, writeNote } from './turn-note.js';

const GIT = /\bgit((?: +-\S+(?: +[^-\s]\S*)?)*) +push\b([^;&|\n]*)/g;
const MESSAGE = /(?: -\w*m| --message| --body)[ =]*("(?:\\.|[^"\\])*"|'[^']*')/gs;

function inputOf(payload: Payload): Payload {
  const given = payload.tool_input ?? payload.toolArgs;
  return objectOf(given) ?? (textOf(given) ? { input: given } : payload);
}

function commandOf(payload: Payload): string {
  const { command, input, patchText } = inputOf(payload);
  return textOf(command ?? input ?? patchText) ?? '';
}

/** The files that an edit event names, as it names them. */
export function editedFiles(payload: Payload): string[] {
  // Older Copilots call the hook for every tool, and `view` has a path too.
  if (/^(view|read|grep|glob)/i.test(`${payload.toolName ?? payload.tool_name}`)) return [];
  const input = inputOf(payload);
  const path = textOf(input.file_path ?? input.filePath ?? input.notebook_path ?? input.path);
  return path ? [path] : (commandOf(payload).match(/(?<=^\*\*\* (?:(?:Add|Update|Delete) File|Move to): ).+/gm) ?? []);
}

/** The worktree of `home`'s repo that holds the path, which need not exist yet. */
export function worktreeAt(home: Repo, path: string): Repo | undefined {
  if (!statOf(path)) return worktreeAt(home, dirname(path));
  const repo = findRepo(path);
  return repo?.commonDir === home.commonDir ? repo : undefined;
}

function skipsPushHook(command: string): boolean {
  return [...command.replaceAll('\\\n', ' ').replace(MESSAGE, '').matchAll(GIT)].some(
    ([, options, args]) => /hookspath/i.test(`${options}`) || /--no-veri/.test(`${args}`),
  );
}

/** `snuff hook tool`: notes each worktree that the call may change. Returns why the call is refused, if it is. */
export async function beforeTool(home: Repo, caller: Caller, folder: string): Promise<string | undefined> {
  const { payload } = caller;
  const edited = editedFiles(payload);
  const command = edited.length > 0 ? '' : commandOf(payload);
  // A login shell may have dropped the shim from PATH, which leaves only the pre-push hook.
  if (skipsPushHook(command) && guardsPushes(home)) {
    return 'snuff: this would skip the pre-push hook, which applies the policy. Push with the hook on';
  }
  const { workdir, dir_path } = inputOf(payload);
  const cwd = resolve(folder, textOf(workdir ?? dir_path) ?? '');
  const named = splitWords(command.replace(/[;&|<>()=]/g, ' ')).flatMap((word) =>
    /^[^\0\n]{1,255}$/.test(word) ? resolve(cwd, word) : [],
  );
  const note = readNote(home, caller);
  if (note && /\bworktree +add\b/.test(command)) {
    writeNote(home, caller, { ...note, added: [...note.added, ...named.filter((path) => !statOf(path))] });
  }
  if (!statOf(`${home.commonDir}/worktrees`)) return undefined;
  const written = [cwd, ...edited.map((path) => resolve(folder, path))];
  for (const path of new Set([...written, ...named])) {
    const repo = worktreeAt(home, path);
    if (!repo) continue;
    // A command may only be reading there, and what changes is then the other agent's.
    const isTaken = notesIn(repo).some(({ isOpen, session }) => isOpen && session !== sessionOf(payload));
    if (written.includes(path) || !isTaken) await beginTurn(repo, caller, true);
  }
  return undefined;
}
