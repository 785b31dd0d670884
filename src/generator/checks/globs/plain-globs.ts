import { expand } from 'brace-expansion';
import picomatch from 'picomatch';

// A plain glob has only `*`, `?` and `**`, and names files: its last part is never `**`.

export const EVERY_FILE = '**/*';
/** In a pattern on its way to a glob: any text, slashes included. */
export const ANY_TEXT = '\0';
const MOST_ALTERNATIVES = 400;

/** Every choice among a pattern's braces. Undefined when there are too many to write down. */
export function expandBraces(pattern: string): string[] | undefined {
  // The prefix keeps an empty choice, which the library would drop. It also leaves the braces around a sole choice.
  const all = expand(`/${pattern}`, { max: MOST_ALTERNATIVES + 1 });
  return all.length > MOST_ALTERNATIVES ? undefined : all.map((one) => withoutSoleBraces(one.slice(1)));
}

function withoutSoleBraces(text: string): string {
  const bare = text.replace(/\{([^{},]*)\}/g, '$1');
  return bare === text ? text : withoutSoleBraces(bare);
}

/** `[a-c]` as `{a,b,c}`. Undefined for a class that is negated or holds anything but plain characters. */
export function classAsBraces(members: string): string | undefined {
  if (!/^[\w./-]+$/.test(members)) return undefined;
  const isMember = new RegExp(`[${members.replace(/(.)-(.)/g, (range, from, to) => (from > to ? '' : range))}]`);
  const ascii = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
  return `{${ascii.filter((character) => isMember.test(character))}}`;
}

function tidy(glob: string): string {
  const parts = glob.split('/').map((part) => (part === '**' ? part : part.replace(/\*+/g, '*')));
  const distinct = parts.filter((part, index) => part !== '**' || parts[index - 1] !== '**');
  return [...distinct, ...(distinct.at(-1) === '**' ? ['*'] : [])].join('/');
}

/** Without those that another covers. */
function fewest(globs: string[]): string[] {
  // A wildcard is tried as a name that only a wildcard can match.
  const covers = (wide: string, narrow: string): boolean =>
    ['', '\x01/\x01/'].every((folders) =>
      picomatch.isMatch(
        narrow.replaceAll('**/', folders).replaceAll('*', '\x01\x01').replaceAll('?', '\x01'),
        wide.replace(/[()[\]+@!|]/g, '\\$&'),
        { dot: true },
      ),
    );
  const kept = new Set(globs.map(tidy).filter(Boolean));
  for (const glob of kept) if ([...kept].some((other) => other !== glob && covers(other, glob))) kept.delete(glob);
  return [...kept];
}

/** The plain globs for patterns with no braces, which may hold `ANY_TEXT`. */
export function plainGlobs(patterns: string[]): string[] {
  const spread = (pattern: string): string[] => {
    const [, before, after] = /^([^\0]*?)\**\0[\0*]*(.*)$/s.exec(pattern) ?? [];
    if (before === undefined) return [pattern];
    const startsPart = before === '' || before.endsWith('/');
    if (after?.startsWith('/')) return spread(`${before}*/**${after}`);
    return (startsPart ? [`${before}**/*${after}`] : [`${before}*${after}`, `${before}*/**/*${after}`]).flatMap(spread);
  };
  return fewest(patterns.flatMap(spread));
}

/** The sequences that both match, where `star` is any number of items and `meet` gives what two others have in common. */
function common(a: string[], b: string[], star: string, meet: (x: string, y: string) => string[]): string[][] {
  const [[x, ...restOfA], [y, ...restOfB]] = [a, b];
  const after = (heads: string[], one: string[], other: string[]): string[][] =>
    heads.flatMap((head) => common(one, other, star, meet).map((tail) => [head, ...tail]));
  if (x === star && y === star) return [...after([star], restOfA, b), ...after([star], a, restOfB)];
  if (x === star) return [...common(restOfA, b, star, meet), ...after(y === undefined ? [] : [y], a, restOfB)];
  if (y === star) return common(b, a, star, meet);
  if (x === undefined || y === undefined) return x === y ? [[]] : [];
  return after(meet(x, y), restOfA, restOfB);
}

/** The plain globs for the files that both lists match. */
export function intersect(some: string[], others: string[]): string[] {
  const character = (x: string, y: string): string[] => (x === '?' ? [y] : y === '?' || x === y ? [x] : []);
  const name = (x: string, y: string): string[] =>
    common([...x], [...y], '*', character).map((characters) => characters.join('').replace(/\*+/g, '*'));
  const both = (a: string, b: string): string[] =>
    common(a.split('/'), b.split('/'), '**', name).map((parts) => parts.join('/'));
  return fewest(some.flatMap((a) => others.flatMap((b) => both(a, b))));
}

/** Makes a folder's name match only itself. */
export function literalGlob(path: string): string {
  return path.replace(/[*?{}\\]/g, '?');
}

/** Files by plain globs from the repo root. */
export interface FileSet {
  include: string[];
  exclude: string[];
}

/** As a gate's `paths:`, with the globs that differ only in their extension joined. */
export function gatePaths({ include, exclude }: FileSet): string[] {
  const joined = (globs: string[]): string[] => {
    const extensions = new Map<string, string[]>();
    for (const glob of globs) {
      const [, stem = glob, extension = ''] = /^(.*\*\.)(\w+)$/.exec(glob) ?? [];
      extensions.set(stem, [...(extensions.get(stem) ?? []), extension]);
    }
    return [...extensions].map(([stem, all]) =>
      `${stem}${all.length > 1 ? `{${all}}` : all}`.replace(/\*\*\/\*$/, '**'),
    );
  };
  const relevant = fewest(exclude).filter((glob) => intersect([glob], include).length > 0);
  return [...joined(include), ...joined(relevant).map((glob) => `!${glob}`)];
}
