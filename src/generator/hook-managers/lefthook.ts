import { isDeepStrictEqual } from 'node:util';
import { parseYaml } from '../../runtime/config/parse-data.js';
import type { GitHook } from '../../runtime/hooks/git/install.js';
import { entriesAt, valueAt } from '../../runtime/stacks/manifest-values.js';
import { applyDataEdits, withoutEntry } from '../plan/edit-data.js';
import type { Wiring } from './wiring.js';

function commandFor(hook: GitHook): object {
  if (hook !== 'pre-push') return { run: `bin/_dispatch hook ${hook}` };
  // Lefthook skips a command that has no files, and takes those from HEAD, whichever branch is being pushed.
  return { files: 'echo bin/_dispatch', run: '{files} hook pre-push "{1}" "{2}"', use_stdin: true };
}

export const lefthook: Wiring = {
  edits: /\.ya?ml$/,
  add(path, text, hook) {
    const isTaken = valueAt(parseYaml(path, text).data, `${hook}.commands.snuff`) !== undefined;
    return isTaken
      ? text
      : applyDataEdits(text, false, [{ path: [hook, 'commands', 'snuff'], value: commandFor(hook) }]);
  },
  remove(path, text, hook) {
    const { data } = parseYaml(path, text);
    const keys = [hook, 'commands', 'snuff'];
    if (!isDeepStrictEqual(valueAt(data, keys.join('.')), commandFor(hook))) return text;
    // The keys above go too, if they hold nothing else.
    while (keys.length > 1 && entriesAt(data, keys.slice(0, -1).join('.')).length === 1) keys.pop();
    return withoutEntry(text, keys);
  },
  installCommand: () => 'lefthook install',
};
