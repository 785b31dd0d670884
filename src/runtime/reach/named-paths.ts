/**
 * A path in a file's text. A `joined` one is appended to a folder that the code works out, and a `rooted` one to a
 * folder that looks like the top of the repo. `*` stands for a part that is computed. `//` parts the arguments of a
 * call, of which the later ones may not belong to the path.
 */
export interface NamedPath {
  kind: 'path' | 'joined' | 'rooted';
  text: string;
}

/** A comment that fills its line, or a string. */
const LITERAL =
  /^[ \t]*(?:\/\/|#|\/?\*+) .*|"((?:[^"\\\n]|\\.){0,400})"|'((?:[^'\\\n]|\\.){0,400})'|`([^`\n]{0,400})`/gm;
const COMPUTED = /[$#]?\{[^{}]*\}|\$\([^()]*\)|\$\w+|\\\([^()]*\)|%[sdv]|<rootDir>/g;
const TOP_FOLDER = /root|repo|top(?:\b|_|dir|level)|workspace|parents|parent\.parent|dirname\(.*dirname|\.\./i;
const JOINS_STRINGS = /^\s*(?:[,/+]|\)\s*\.(?:join|joinpath|appendingPathComponent)\()\s*[rf]?$/;
const JOINS_OVER_A_VALUE = /^\s*[,/]\s*[\w.]+\s*[,/]\s*[rf]?$/;
const APPENDS = /(?:[\w)\]]\s*[/+]|\.(?:join|joinpath|push|appendingPathComponent)\()\s*[rf]?$/;
const IS_ARGUMENT = /(?:join|resolve|path|concat)\w*!?\s*\([^;=]*,\s*[rf]?$/i;
const IS_IN_A_LIST = /[[{:]\s*$/;
const PATH = /^[^\s:;|<>=(),"'`\\]+$/;
const FILE_NAME = /[\w*]\.[a-z]\w{0,7}$/i;
/** Code that works out a folder above its own. */
const CLIMBS = /["'`}/]\.\.\/?["'`]|\.parents?\b|dirname\(.*dirname\(|toplevel/;
const LOOK_BACK = 120;

/** Turns computed parts into `*`. One at the start is the folder that the rest is joined to. */
function namedPath(raw: string, given: NamedPath['kind']): NamedPath | undefined {
  let kind = given;
  let text = raw.replace(COMPUTED, (expression, at) => {
    if (at > 0 || raw[expression.length] !== '/') return '*';
    kind = TOP_FOLDER.test(expression) ? 'rooted' : 'joined';
    return '';
  });
  if (/^\/(?!\.\.\/)/.test(text) && kind === 'path') return undefined;
  text = text.replace(/^\/+|\/+$/g, '');
  const isPath = kind !== 'path' || text.includes('/') || FILE_NAME.test(text);
  return isPath && PATH.test(text) ? { kind, text } : undefined;
}

/** For a shell script, a Makefile or a file of settings, where a path needs no quotes. */
export function pathsInWords(text: string): NamedPath[] {
  const bare = text.replace(/^[ \t]*(?:#|\/\/|leave_out ).*/gm, '').replace(/\$\((?:[^()]|\([^()]*\))*\)/g, '$ROOT');
  const words = bare.replace(/["'](?=\/)/g, '').match(/(?:\$\{\w[^{}\s]*\}|<rootDir>|[^\s"'`=,:;|&<>()[\]{}\\])+/g);
  return (words ?? []).flatMap((word) => (/[./]/.test(word) && namedPath(word, 'path')) || []);
}

interface Chain {
  kind: NamedPath['kind'];
  pieces: string[];
  isList: boolean;
}

function startChain(before: string): Chain {
  const line = before.slice(-LOOK_BACK);
  const isJoined = /[/+(,]\s*[rf]?$/.test(line) && (APPENDS.test(line) || IS_ARGUMENT.test(line));
  const expression = line.slice(line.search(/[^;=]*$/));
  const kind = !isJoined ? 'path' : TOP_FOLDER.test(expression) ? 'rooted' : 'joined';
  return { kind, pieces: [], isList: IS_IN_A_LIST.test(line) };
}

function pathsOfChain({ kind, pieces }: Chain): (NamedPath | undefined)[] {
  if (pieces.length === 1) return [namedPath(pieces[0] as string, kind)];
  const joined = pieces.map((piece, index) => (index > 0 ? piece.replace(/^\//, '') : piece).replace(/\/$/, ''));
  // The arguments of a call may be several paths, too.
  const climbs = (index: number): boolean => /^[./]*$/.test(pieces[index - 1] ?? '');
  const others = pieces.filter((piece, index) => !climbs(index) && piece.includes('/'));
  return [namedPath(joined.join('//'), kind), ...others.map((piece) => namedPath(piece, 'path'))];
}

/** For code in any language. It reads strings, and joins those that follow each other in a call or an expression. */
export function pathsInStrings(text: string): NamedPath[] {
  const found: (NamedPath | undefined)[] = [];
  let chain: Chain | undefined;
  let end = 0;
  for (const match of text.matchAll(LITERAL)) {
    const value = match[1] ?? match[2] ?? match[3];
    if (value === undefined) continue;
    const gap = text.slice(end, match.index);
    end = match.index + match[0].length;
    const isCommand = /\s/.test(value.replace(COMPUTED, ''));
    const isOverValue = JOINS_OVER_A_VALUE.test(gap);
    if (chain && (chain.isList || isCommand || !(isOverValue || JOINS_STRINGS.test(gap)))) {
      found.push(...pathsOfChain(chain));
      const staysInList: boolean = chain.isList && /^\s*,\s*$/.test(gap);
      chain = staysInList ? { ...chain, pieces: [] } : undefined;
    }
    if (isCommand) {
      if (value.includes('/')) found.push(...pathsInWords(value));
      continue;
    }
    if (chain?.pieces.length && isOverValue) chain.pieces.push('*');
    chain ??= startChain(gap);
    const goesOn = /^\s*\+\s*\w/.test(text.slice(end, end + 8));
    chain.pieces.push(goesOn ? `${value}*` : value);
  }
  const all = [...found, ...(chain ? pathsOfChain(chain) : [])].filter((path) => path !== undefined);
  // Without a climb, the folder that a name is joined to is one of the app's own, or a temporary one.
  const staysNear = all.some(({ kind }) => kind === 'joined') && !CLIMBS.test(text);
  return staysNear ? all.map(({ kind, text }) => ({ kind: kind === 'joined' ? 'path' : kind, text })) : all;
}
