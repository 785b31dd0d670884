import { type GitHook, lineToAdd } from '../../runtime/hooks/git/install.js';
import { keepingLineEnds } from '../../runtime/state/edit-text.js';
import { EXECUTABLE } from '../plan/file-actions.js';
import type { Wiring } from './wiring.js';

/** A comment, a blank, or the line with which husky 8 starts a hook again under `sh -e`. */
const PREAMBLE = /^\s*(#|$)|^\. .*husky\.sh/;
const LAST_COMMAND = /^(exit\b|exec +[^\d<>])/;

function lineFor(hook: GitHook): string {
  return `${lineToAdd(hook, true, hook === 'pre-push')}\n`;
}

/** In pre-push, before anything can read stdin. Otherwise after the other commands, which may rewrite and stage files. */
function placeAmong(lines: string[], hook: GitHook): number {
  const at = lines.findIndex((line) => (hook === 'pre-push' ? !PREAMBLE.test(line) : LAST_COMMAND.test(line)));
  return at < 0 ? lines.length : at;
}

export const husky: Wiring = {
  edits: /./,
  // Up to husky 8, git runs the file itself.
  mode: EXECUTABLE,
  add: (_, saved, hook) =>
    keepingLineEnds(saved, (text) => {
      const lines = text.split(/(?<=\n)/);
      return lines.toSpliced(placeAmong(lines, hook), 0, lineFor(hook)).join('');
    }),
  remove(_, saved, hook) {
    const lines = saved.split(/(?<=\n)/);
    return lines.filter((line) => line.trim() !== lineFor(hook).trim()).join('') || undefined;
  },
  installCommand: () => 'npx husky',
};
