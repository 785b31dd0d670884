import { posix } from 'node:path';
import picomatch from 'picomatch';
import { foldersAbove } from '../runtime/model/paths.js';
import { unquote } from '../runtime/tools/javascript/shell-words.js';

type Matcher = (path: string) => boolean;

/** Matches a file that the glob names, or that is in a folder that it names. */
function covering(glob: string, options: picomatch.PicomatchOptions): Matcher {
  const plain = posix.join(glob, '.');
  const matches = picomatch(plain, options);
  return (path) => [path, ...foldersAbove(path)].some((at) => at === plain || matches(at));
}

function matcherOf(operand: string, allFiles: () => string[]): Matcher {
  const glob = unquote(operand);
  // sh expands an unquoted pattern before the tool sees it, and reads `**` as `*`. With no match it leaves it alone.
  if (glob === operand && glob.includes('*') && !glob.includes('{')) {
    const expanded = covering(glob.replace(/\*+/g, '*'), {});
    if (allFiles().some(expanded)) return expanded;
  }
  return covering(glob, { dot: true });
}

/** Whether a tool that is given these operands looks at a file. With none, it looks at all of them. */
export function scopeOf(operands: string[], allFiles: () => string[]): Matcher {
  const isNegated = (operand: string): boolean => unquote(operand).startsWith('!');
  const kept = operands.filter((operand) => !isNegated(operand)).map((operand) => matcherOf(operand, allFiles));
  const skipped = operands.filter(isNegated).map((operand) => covering(unquote(operand).slice(1), { dot: true }));
  return (path) =>
    (kept.length === 0 || kept.some((matches) => matches(path))) && !skipped.some((matches) => matches(path));
}
