import { applyEdits, modify } from 'jsonc-parser';

export type KeyPath = (string | number)[];

/** Sets the value at `path`, or with `append` adds these items to the list there. */
export type Edit = { path: KeyPath; value: unknown } | { path: KeyPath; append: unknown[] };

/** Keeps the comments and the indentation. */
export function editJson(text: string, edit: Edit): string {
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length };
  const set = (json: string, path: KeyPath, value: unknown) =>
    applyEdits(json, modify(json, path, value, { formattingOptions }));
  if (!('append' in edit)) return set(text, edit.path, edit.value);
  return edit.append.reduce<string>((json, item) => set(json, [...edit.path, -1], item), text);
}

/** `change` sees lines that all end in LF. The file's own line ends and byte-order mark are then put back. */
export function keepingLineEnds(saved: string, change: (text: string) => string): string {
  const mark = saved.startsWith('\uFEFF') ? '\uFEFF' : '';
  const plain = saved
    .slice(mark.length)
    .replace(/\r\n?/g, '\n')
    .replace(/(?<=[^\n])$/, '\n');
  return mark + change(plain).replaceAll('\n', /\r\n?/.exec(saved)?.[0] ?? '\n');
}
