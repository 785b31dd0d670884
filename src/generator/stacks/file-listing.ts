import { isWithin } from '../../runtime/model/paths.js';
import { shellQuote } from '../../runtime/model/shell-quote.js';

/** Makes `text` literal in code that is itself inside the quotes of `sh -c '…'`. */
export function innerQuote(text: string): string {
  return shellQuote(text) === text ? text : `"${text.replace(/["$`\\]/g, '\\$&').replaceAll("'", "'\\''")}"`;
}

/** The `leftOut` value of the `shared/matching-files` partial: a `case` pattern for these folders and the hidden ones. */
export function leftOutPattern(folders: string[]): string {
  const visible = [...new Set(folders)].filter((folder) => !folder.startsWith('.'));
  const outermost = visible.filter((folder) => !visible.some((other) => other !== folder && isWithin(folder, other)));
  return ['.*/*', ...outermost.map((folder) => `${innerQuote(folder)}/*`)].join(' | ');
}
