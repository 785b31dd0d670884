import { findProgram } from '../../process/find-program.js';
import { readBytes, statOf } from '../../state/disk.js';
import { isOurScript } from '../../state/is-our-script.js';
import { writeWhole } from '../../state/write-whole.js';
import { listItem } from './descriptors.js';
import { HARNESSES } from './harnesses.js';
import { wiredHandlers, withEdits, withHook } from './settings-text.js';
import { behindLinks, claudeInstructions, editedBytes, HOOK_SECONDS, withNote } from './wiring.js';

const MARKER = '<!-- snuff -->';
const INSTALLED = 'node_modules/.bin/snuff';
const EITHER_CALL = '--hook|hook stop';
const PIN = 'cd "${CLAUDE_PROJECT_DIR:-.}" && ';

/** Settings with a Stop hook that calls `snuff --hook`. One that is there keeps its flags and its timeout. */
function withStopHook(text: string, snuff: string, seconds: number): string {
  const item = listItem('claude', 'stop', `${PIN}${snuff} --hook`, seconds);
  const wired = withHook('claude', text, 'stop', item, EITHER_CALL);
  const edits = wiredHandlers('claude', wired, 'stop', EITHER_CALL).flatMap(({ keys, entry, command }) => [
    ...(entry.timeout ? [] : [{ path: [...keys, 'timeout'], value: seconds }]),
    ...(/^[\w./ -]*snuff /.test(command) && !entry.args ? [{ path: [...keys, 'command'], value: PIN + command }] : []),
  ]);
  return withEdits(wired, edits);
}

/**
 * `snuff init --claude`. Whatever is wrong with the two files is thrown here; the returned function writes them and
 * says what it did.
 */
export function planClaude(root: string, seconds = HOOK_SECONDS): () => string[] {
  const edit = (path: string, change: (text: string) => string) => {
    const file = `${root}/${behindLinks(root, path)}`;
    const stats = statOf(file);
    const before = stats && readBytes(file);
    const after = editedBytes(path, before, change);
    return (): string => {
      if (before?.equals(after)) return `${path}: up to date`;
      writeWhole(file, after, stats?.mode);
      return `${path}: ${stats ? 'updated' : 'written'}`;
    };
  };
  // The hook's PATH has neither of the first two.
  const snuff = isOurScript(root, 'snuff') ? 'bin/snuff' : statOf(`${root}/${INSTALLED}`) ? INSTALLED : 'snuff';
  const found = findProgram(snuff, root);
  // What npx puts on PATH is gone when it ends.
  const absent =
    found && !found.includes('/_npx/') ? [] : ['the hook needs snuff on PATH: npm install -g create-snuff-bins'];
  const { settings } = HARNESSES.claude;
  const [instructions, start] = claudeInstructions(root);
  const bullet = `Run \`${snuff}\` before you finish, and fix what is red. A Stop hook checks it.`;
  const writes = [
    edit(settings, (text) => withStopHook(text, snuff, seconds)),
    edit(instructions, (text) => withNote(text || start, [bullet], MARKER)),
  ];
  return () => [...writes.map((write) => write()), ...absent];
}
