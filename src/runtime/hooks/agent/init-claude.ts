import { readFileSync } from 'node:fs';
import { findProgram } from '../../process/find-program.js';
import { statOf } from '../../state/stamp.js';
import { writeWhole } from '../../state/write-whole.js';
import { HARNESSES } from './harnesses.js';
import { objectOf } from './payload.js';
import { isOurScript } from './run-finding.js';
import { behindLinks, claudeInstructions, type Entry, HOOK_SECONDS, handlersOf, unusable, withNote } from './wiring.js';

const MARKER = '<!-- snuff -->';
const INSTALLED = 'node_modules/.bin/snuff';
const PIN = 'cd "${CLAUDE_PROJECT_DIR:-.}" && ';

/** Settings with a Stop hook that calls `snuff --hook`. One that is there keeps its flags and its timeout. */
function withStopHook(path: string, text: string, snuff: string, timeout: number): string {
  const settings = objectOf(text.trim() || '{}');
  if (!settings) throw unusable(path, 'is not valid JSON, which has no comments or trailing commas');
  const was = JSON.stringify(settings);
  const ours = handlersOf(path, settings, 'Stop').filter(({ command }) =>
    /snuff\b.* (--hook|hook stop)\b/.test(command),
  );
  for (const { entry, command } of ours) {
    entry.timeout ??= timeout;
    if (/^[\w./ -]*snuff /.test(command) && !entry.args) entry.command = PIN + command;
  }
  if (ours.length === 0) {
    const hooks = (settings.hooks ?? {}) as { Stop?: Entry[] };
    const group = { hooks: [{ type: 'command', command: `${PIN}${snuff} --hook`, timeout }] };
    settings.hooks = { ...hooks, Stop: [...(hooks.Stop ?? []), group] };
  }
  if (JSON.stringify(settings) === was) return text;
  const json = `${JSON.stringify(settings, null, /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2)}\n`;
  return text.includes('\r\n') ? json.replaceAll('\n', '\r\n') : json;
}

/**
 * `snuff init --claude`. Whatever is wrong with the two files is thrown here; the returned function writes them and
 * says what it did.
 */
export function planClaude(root: string, seconds = HOOK_SECONDS): () => string[] {
  const edit = (path: string, encoding: BufferEncoding, start: string, change: (text: string) => string) => {
    const file = `${root}/${behindLinks(root, path)}`;
    const stats = statOf(file);
    const before = stats && readFileSync(file, encoding);
    if (before?.includes('\0')) throw unusable(path, 'is not UTF-8');
    const after = change(before ?? start);
    return (): string => {
      if (after !== before) writeWhole(file, Buffer.from(after, encoding), stats?.mode);
      return `${path}: ${after === before ? 'up to date' : stats ? 'updated' : 'written'}`;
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
    edit(settings, 'utf8', '', (text) => withStopHook(settings, text, snuff, seconds)),
    // As latin1, every byte of the user's comes back as it was.
    edit(instructions, 'latin1', start, (text) => withNote(text, [bullet], MARKER)),
  ];
  return () => [...writes.map((write) => write()), ...absent];
}
