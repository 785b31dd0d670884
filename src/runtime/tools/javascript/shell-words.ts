const WORD = /(?:[^\s"'\\;&|<>()$`#]|\\.|"(?:[^"\\$`]|\\.)*"|'[^']*')+|&&/g;
export const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/** One command of a list, with its pipes, quotes and brackets. */
const LIST_ITEM = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|`[^`]*`|\([^()]*\)|\\.|(?<!&)&(?!&)|[^;&\n'"`()\\])+/g;
const COMPOUND = /^(?:(?:if|for|while|until|case|\{)\s|#)/;

export function changesTheShell(words: string[]): boolean {
  return /^(?:cd|exit|exec|export|set|source|\.|!|\{|)$/.test(programOf(words));
}

/** The text of each command of `a | b; c && d`. Absent for a script with conditions, loops or nested brackets. */
export function splitList(script: string): string[] | undefined {
  const items = (script.match(LIST_ITEM) ?? []).map((item) => item.trim()).filter(Boolean);
  const isList = /^(?:[\s;]|&&)*$/.test(script.replace(LIST_ITEM, ''));
  return isList && !items.some((item) => COMPOUND.test(item)) ? items : undefined;
}

/**
 * The commands of `a && b && c`, as words that keep their quotes, so that they mean the same in a step script.
 * Absent for a script that uses any more of the shell than that.
 */
export function splitCommands(script: string): string[][] | undefined {
  if (script.trim().replace(WORD, '').replace(/[ \t]/g, '') !== '') return undefined;
  const commands: string[][] = [[]];
  for (const word of script.match(WORD) ?? []) {
    if (word === '&&') commands.push([]);
    else commands.at(-1)?.push(word);
  }
  return commands.some(changesTheShell) ? undefined : commands;
}

export function unquote(word: string): string {
  return word.replace(/\\(.)|["']/g, '$1');
}

export function programOf(words: string[]): string {
  return words.find((word) => !ASSIGNMENT.test(word)) ?? '';
}

export function without(words: string[], unwanted: RegExp): string[] {
  return words.filter((word) => !unwanted.test(word));
}

/** `flag` matches a whole name. Its value may follow an `=` or be the next word. */
export function valuesOf(words: string[], flag: RegExp): string[] {
  return words.flatMap((word, at) => {
    const [name = '', ...value] = word.split('=');
    return flag.test(name) ? [unquote(value.length > 0 ? value.join('=') : (words[at + 1] ?? ''))] : [];
  });
}

/** For a flag that takes a value: drops both. */
export function withoutOption(words: string[], flag: RegExp): string[] {
  const isValue = (at: number): boolean => flag.test(words[at - 1] ?? '') && !/=/.test(words[at - 1] ?? '');
  return words.filter((word, at) => !flag.test(word.replace(/=.*/, '')) && !(isValue(at) && !word.startsWith('-')));
}
