const TOKEN = /\\.|\$\{files\}|(["']?)\{files\}\1|\$\(|(?<=^|\s)#|[()`'"\n]/gs;
const WORD_END = /^[\s;&|()`<>]?$/;

/** Follows quotes, comments and command substitutions. `open` holds those that have begun, the innermost last. */
function follow(open: string[], token: string): void {
  const inside = open.at(-1);
  const closer = inside === '#' ? '\n' : inside?.endsWith('(') ? ')' : inside;
  const openers = inside === '"' ? ['$(', '`'] : inside === "'" || inside === '#' ? [] : ['$(', ...'(`\'"#'];
  if (token === closer) open.pop();
  else if (openers.includes(token)) open.push(token);
}

/**
 * The text of a shell command around each `{files}`. Undefined when one is only a part of a word or of a quoted string,
 * where a file's name would become code, or the names after the first would be lost.
 */
export function splitAtFiles(command: string): string[] | undefined {
  const parts: string[] = [];
  const open: string[] = [];
  let from = 0;
  for (const { 0: token, 1: quote, index } of command.matchAll(TOKEN)) {
    const inside = open.at(-1);
    if (quote === undefined) follow(open, token);
    if (quote === undefined || inside === '#') continue;
    const isWord = [index - 1, index + token.length].every((at) => WORD_END.test(command.charAt(at)));
    if (!isWord || inside === '"' || inside === "'") return undefined;
    parts.push(command.slice(from, index));
    from = index + token.length;
  }
  return [...parts, command.slice(from)];
}
