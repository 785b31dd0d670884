/**
 * A path in a file's text. A `joined` one is appended to a folder that the code works out, and a `rooted` one to a
 * folder that looks like the top of the repo. `*` stands for a part that is computed. `//` parts the arguments of a
 * call, of which the later ones may not belong to the path.
 */
export interface NamedPath {
  kind: 'path' | 'joined' | 'rooted';
  text: string;
  /** Its line reads or loads a file. */
  isRead: boolean;
}

/** An apostrophe in a word starts no string. */
const LITERAL = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'(?<![A-Za-z]{3}')[^'\\\n]*(?:\\.[^'\\\n]*)*'|`[^`\n]*`/g;
const MOST_WORD_BYTES = 65_536;
const LONGEST_STRING = 400;
const COMPUTED = /[$#]?\{[^{}]*\}|\$\([^()]*\)|\$\w+|\\\([^()]*\)|%\d*[sdv]|<rootDir>/g;
/** A scheme, a compiler's flag or a fragment. */
const WRAPPING = /^(?:file:(?:\/\/)?|-[IL])(?=\.)|(?<=\.\w+)[#?](?!\{).*/g;
const MAY_BE_WRAPPED = /[:#?]|^-/;
const MAY_BE_COMPUTED = /[${%<\\]/;
const TOP_FOLDER =
  /^(?!.*(?:url|api|host|te?mp)).*(?:root|repo|project|workspace|top(?:\b|_|dir|level)|base_?(?:dir|path)|parents|parent\.parent|pardir|dirname\(.*dirname|\.\.)/is;
// These are tried at one position, after a string or before one, since most of the text is neither.
const JOINS_STRINGS = /\s*(?:[,/+]|\)\s*\.(?:join|joinpath|appendingPathComponent)\()\s*[rf]?/y;
const JOINS_OVER_A_VALUE = /\s*[,/]\s*[\w.]+\s*[,/]\s*[rf]?/y;
const GOES_ON = /\s*\+\s*\w/y;
const IS_JOINED =
  /(?<=(?:[\w)\]]\s*[/+]|(?:\.(?:join|joinpath|push|r?glob|appendingPathComponent)|[rR]oot\w*)\(|(?:[jJ]oin|resolve|[pP]ath|concat)\w*!?\s*\([^;="'`]{0,120},)\s*[rf]?)/y;
const IS_IN_A_LIST = /(?<=[[{:]\s*)/y;
const PATH = /^[^\n\t:;|<>="`\\]+$/;
/** What is found is stored, so what may be a key is not. */
const TOKEN = /^(?=.*\d)(?=.*[A-Z])(?=.*[a-z])(?:[\w+/-]{24,}|(?:[\w-]+\.)*[\w-]{24,}(?:\.[\w-]{8,})+)$/;
const ENDING = /^\.\w+$/;
const FILE_NAME = /[\w*]\.[a-z]\w{0,7}$/i;
/** Code that works out a folder above its own. */
const CLIMBS =
  /["'`}/]\.\.\/?["'`]|__file__.*\.parent|\.parents\b|\.parent\(|pardir|\bBASE\b|dirname\(.*dirname\(|toplevel/;
const NAME_WITH_SPACES = /^\.\.?\/|^\S+(?: \S+){1,3}\.\w{1,4}$/;
const READS = /[rR]ead|[lL]oad|[oO]pen\(|import\(|require\(/;
const WRITES = /[wW]rite|exists|["'][wa]b?["']/;
/** As in `$(wildcard ../lib/*.c)`. */
const CLIMBING_ARGUMENT = /\s(?:\.\.\/)+\w[^\s)"']*/g;
const LOOK_BACK = 120;

/** Turns computed parts into `*`. One at the start is the folder that the rest is joined to. */
function namedPath(written: string, given: NamedPath['kind']): NamedPath | undefined {
  if (given === 'path' && !written.includes('/') && !written.includes('.')) return undefined;
  const raw = MAY_BE_WRAPPED.test(written) ? written.replace(WRAPPING, '') : written;
  let kind = given;
  const computed = (expression: string, at: number): string => {
    if (at > 0 || raw[expression.length] !== '/') return '*';
    kind = TOP_FOLDER.test(expression) ? 'rooted' : 'joined';
    return '';
  };
  let text = MAY_BE_COMPUTED.test(raw) ? raw.replace(COMPUTED, computed) : raw;
  if (/^\/(?!\.\.\/)/.test(text) && kind === 'path') return undefined;
  if (text.startsWith('/') || text.endsWith('/')) text = text.replace(/^\/+|\/+$/g, '');
  const isPath = kind !== 'path' || text.includes('/') || FILE_NAME.test(text);
  return isPath && PATH.test(text) && !(text.length >= 24 && TOKEN.test(text))
    ? { kind, text, isRead: false }
    : undefined;
}

/** For a shell script, a Makefile or a file of settings, where a path needs no quotes. */
export function pathsInWords(text: string): NamedPath[] {
  const bare = text
    .slice(0, MOST_WORD_BYTES)
    .replace(/^[ \t]*(?:#|\/\/|leave_out ).*|(?<!file):\/\/\S+/gm, '')
    .replace(
      /\$\((?:[^()]|\([^()]*\))*\)/g,
      (call) => `${call.match(CLIMBING_ARGUMENT)?.concat(' ').join('') ?? ''}$ROOT`,
    );
  const words = bare.replace(/["'](?=\/)/g, '').match(/(?:\$\{\w[^{}\s]*\}|<rootDir>|[^\s"'`=,:;|&<>()[\]{}\\])+/g);
  return (words ?? []).flatMap((word) => (/[./]/.test(word) && namedPath(word, 'path')) || []);
}

interface Chain {
  kind: NamedPath['kind'];
  pieces: string[];
  isList: boolean;
  start: number;
}

/** Where a match of the sticky pattern at `index` ends, or -1. */
function endOfMatch(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

/** `from` is where the string before this one ended. */
function startChain(text: string, from: number, index: number): Chain {
  if (endOfMatch(IS_JOINED, text, index) < 0)
    return { kind: 'path', pieces: [], isList: endOfMatch(IS_IN_A_LIST, text, index) >= 0, start: index };
  const before = text.slice(Math.max(from, index - LOOK_BACK), index);
  const expression = before.slice(Math.max(before.lastIndexOf(';'), before.lastIndexOf('=')) + 1);
  return { kind: TOP_FOLDER.test(expression) ? 'rooted' : 'joined', pieces: [], isList: false, start: index };
}

function pathsOfChain({ kind, pieces }: Chain): (NamedPath | undefined)[] {
  if (pieces.length === 1) return [namedPath(pieces[0] as string, kind)];
  const joined = pieces.map((piece, index) => (index > 0 ? piece.replace(/^\//, '') : piece).replace(/\/$/, ''));
  // The arguments of a call may be several paths, too.
  const climbs = (index: number): boolean => /^[./]*$/.test(pieces[index - 1] ?? '');
  const others = pieces.filter((piece, index) => !climbs(index) && piece.includes('/'));
  return [namedPath(joined.join('//'), kind), ...others.map((piece) => namedPath(piece, 'path'))];
}

function lineAt(text: string, index: number): string {
  const end = text.indexOf('\n', index);
  return text.slice(text.lastIndexOf('\n', index) + 1, end < 0 ? undefined : end);
}

/** For code in any language. It reads strings, and joins those that follow each other in a call or an expression. */
export function pathsInStrings(text: string): NamedPath[] {
  const found: NamedPath[] = [];
  let chain: Chain | undefined;
  let end = 0;
  const mayRead = READS.test(text);
  const finish = (ended: Chain): void => {
    for (const path of pathsOfChain(ended)) {
      if (!path) continue;
      const line = mayRead ? lineAt(text, ended.start) : '';
      path.isRead = READS.test(line) && !WRITES.test(line);
      found.push(path);
    }
  };
  for (let match = LITERAL.exec(text); match; match = LITERAL.exec(text)) {
    const value = match[0].slice(1, -1);
    const from = end;
    end = LITERAL.lastIndex;
    const hasWords = value.includes(' ') && (!value.includes('{') || value.replace(COMPUTED, '').includes(' '));
    const isProse =
      value.length > LONGEST_STRING || (hasWords && !(value.includes('.') && NAME_WITH_SPACES.test(value)));
    const isNext = !!chain && endOfMatch(JOINS_STRINGS, text, from) === match.index;
    const isOverValue = !!chain && !isNext && endOfMatch(JOINS_OVER_A_VALUE, text, from) === match.index;
    if (chain && (chain.isList || isProse || !(isNext || isOverValue))) {
      finish(chain);
      chain = chain.isList && isNext ? { ...chain, pieces: [] } : undefined;
    }
    if (isProse) {
      // It may be a command.
      if (value.length <= LONGEST_STRING && value.includes('/')) found.push(...pathsInWords(value));
      continue;
    }
    if (hasWords) found.push(...pathsInWords(value));
    if (chain && isOverValue) chain.pieces.push('*');
    chain ??= startChain(text, from, match.index);
    const isEnding =
      chain.kind !== 'path' && ENDING.test(value) && text.slice(from, match.index).trimEnd().endsWith('+');
    chain.pieces.push(`${isEnding ? '*' : ''}${value}${endOfMatch(GOES_ON, text, end) < 0 ? '' : '*'}`);
  }
  if (chain) finish(chain);
  // Without a climb, the folder that a name is joined to is one of the app's own, or a temporary one.
  const staysNear = found.some(({ kind }) => kind === 'joined') && !CLIMBS.test(text);
  for (const path of staysNear ? found : []) if (path.kind === 'joined') path.kind = 'path';
  return found;
}
