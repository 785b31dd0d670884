import { relative } from 'node:path';
import { foldersAbove, isWithin, relativeTo } from '../../model/paths.js';
import { UserError } from '../../model/user-error.js';
import { lstatOf, realPathOf, statOf } from '../../state/disk.js';

export const HOOK_SECONDS = 600;
export const NOTE_HEADING = '## Definition of done';
/** Claude reads AGENTS.md by itself only while there is no CLAUDE.md, so a new one starts with this. */
export const AGENTS_IMPORT = '@AGENTS.md\n';

export type Entry = Record<string, unknown>;

export interface Handler {
  /** The keys that lead to it in the settings. */
  keys: (string | number)[];
  entry: Entry;
  command: string;
}

export function unusable(path: string, problem: string): UserError {
  return new UserError(`${path} ${problem}, so nothing was written. Fix it, then run this again`);
}

function isMap(value: unknown): value is Entry {
  return value instanceof Object && !Array.isArray(value);
}

/** The handlers of one event in a harness's parsed settings, whether it keeps them in groups or not. */
export function handlersOf(path: string, settings: unknown, event: string): Handler[] {
  const hooks = isMap(settings) && (settings.hooks ?? {});
  const list = isMap(hooks) && (hooks[event] ?? []);
  if (!Array.isArray(list)) throw unusable(path, `cannot hold a list at hooks.${event}`);
  const within = (entries: unknown[], above: Handler['keys']): Handler[] =>
    entries.flatMap((entry, index) => {
      if (!isMap(entry)) return [];
      const keys = [...above, index];
      if (Array.isArray(entry.hooks)) return within(entry.hooks, [...keys, 'hooks']);
      return { keys, entry, command: `${entry.command ?? entry.bash}` };
    });
  return within(list, ['hooks', event]);
}

/** The path behind any links, so that writing keeps them. CLAUDE.md is often a link to AGENTS.md. */
export function behindLinks(root: string, path: string): string {
  const nearest = [path, ...foldersAbove(path)].find((it) => lstatOf(`${root}/${it}`)) as string;
  const real = statOf(`${root}/${nearest}`) && realPathOf(`${root}/${nearest}`);
  if (!real || !isWithin(real, root)) throw unusable(nearest, 'is a link to nothing in this repo');
  return relative(root, `${real}/${relativeTo(nearest, path)}`);
}

/** Prose is edited as latin1, so that every byte comes back. `change` returns undefined to delete the file. */
export function editedBytes<T extends string | undefined>(
  name: string,
  saved: Buffer | undefined,
  change: (text: string) => T,
): Buffer | Exclude<T, string> {
  const encoding = /\.(json|ya?ml)$/.test(name) ? 'utf8' : 'latin1';
  const text = saved?.toString(encoding) ?? '';
  if (saved && (text.includes('\0') || !saved.equals(Buffer.from(text, encoding))))
    throw unusable(name, 'is not UTF-8');
  const edited = change(text);
  return typeof edited === 'string' ? Buffer.from(edited, encoding) : (edited as Exclude<T, string>);
}

/** The instruction file that Claude reads, and the text that it starts with if it has to be made. */
export function claudeInstructions(root: string): [path: string, start: string] {
  const has = (path: string): unknown => statOf(`${root}/${path}`);
  return [['CLAUDE.md', '.claude/CLAUDE.md'].find(has) ?? 'CLAUDE.md', has('AGENTS.md') ? AGENTS_IMPORT : ''];
}

/** Adds the bullets at the end of the Definition of done, unless the text has their marker already. */
export function withNote(text: string, bullets: string[], marker: string): string {
  if (text.includes(marker)) return text;
  const end = text.includes('\r\n') ? '\r\n' : '\n';
  const note = bullets.map((bullet) => `${end}- ${bullet} ${marker}`).join('');
  // A line of a code block can look like a heading.
  const prose = text.replace(/^(```|~~~).*?^\1/gms, (block) => block.replaceAll('#', '_'));
  const section = /^(?:\xEF\xBB\xBF)?## +Definition of done\b.*(?:\r?\n(?!#+ ).*)*/im.exec(prose);
  if (!section) return `${text}${text && end.repeat(text.endsWith('\n') ? 1 : 2)}${NOTE_HEADING}${end}${note}${end}`;
  const body = section[0].replace(/[ \t\r\n]+$/, '');
  const at = section.index + body.length;
  return text.slice(0, at) + (/\n[-*] .*$/.test(body) ? '' : end) + note + text.slice(at);
}
