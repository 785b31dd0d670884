/** The name and text of each section of a setup.cfg or tox.ini. */
export function iniSections(text = ''): [name: string, body: string][] {
  return text.split(/^(?=\[)/m).map((part) => [/^\[(.*?)\]/.exec(part)?.[1] ?? '', part]);
}

/** A value with its continuation lines. `key` is a regular expression. */
export function iniValue(body: string, key: string): string | undefined {
  return new RegExp(`^(?:${key}) *[=:](.*(?:\\n(?:[ \\t#;].*|$))*)`, 'm').exec(body)?.[1]?.trim();
}

/** The lines of a value, without comments. */
export function iniList(body: string, key: string): string[] {
  const lines = iniValue(body, key)?.split('\n') ?? [];
  return lines.map((line) => line.replace(/^\s*;.*|(?:^|\s)#.*/, '').trim()).filter(Boolean);
}
