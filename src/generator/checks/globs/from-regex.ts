import { ANY_TEXT, classAsBraces, expandBraces, plainGlobs } from './plain-globs.js';

const TOKEN = /\(\?:|\[\^\/\][*+]|\.[*+]\??|(?:\[[^\]]+\]|\\?.)\??/gs;
const [START, END] = ['\x01', '\x02'];
const SYNTAX: Record<string, string> = { '(': '{', '(?:': '{', '|': ',', ')': '}', ')?': ',}', '^': START, $: END };

function translate(token: string): string | undefined {
  if (token in SYNTAX) return SYNTAX[token];
  if (/^\.[*+]/.test(token)) return ANY_TEXT;
  if (token.startsWith('[^/]')) return '*';
  if (/^[^\\].*\?$|^\\.\?$/s.test(token)) {
    const optional = token === '(?' ? undefined : translate(token.slice(0, -1));
    return optional && `{${optional},}`;
  }
  if (token.startsWith('[')) return classAsBraces(token.slice(1, -1).replaceAll('\\.', '.'));
  // In a file's name, people write `.` for a dot.
  return /^(?:[^\\*+?{},]|\\[^\w*?{},\\])$/.test(token) ? token.at(-1) : undefined;
}

/** The plain globs for the paths in which a regular expression finds a match. Undefined when globs cannot say that. */
export function globsOfRegex(regex: string): string[] | undefined {
  const isVerbose = /^\s*\(\?x\)/.test(regex);
  const source = isVerbose ? regex.replace(/\(\?x\)|(\\.)|#.*|\s/g, '$1') : regex.trim();
  const parts = (source.match(TOKEN) ?? []).map(translate);
  const patterns = parts.includes(undefined) ? undefined : expandBraces(`{${parts.join('')}}`);
  if (!patterns || patterns.some((pattern) => /[{}]/.test(pattern))) return undefined;
  return plainGlobs(
    patterns
      .map((pattern) =>
        `${ANY_TEXT}${pattern}${ANY_TEXT}`.replace(new RegExp(`^[\0*${START}]*${START}|${END}[\0*${END}]*$`, 'g'), ''),
      )
      // An anchor that is left is in the middle, where nothing can match it.
      .filter((pattern) => !pattern.includes(START) && !pattern.includes(END)),
  );
}
