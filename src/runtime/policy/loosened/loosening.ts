/** One way in which a change asks less of the code. */
export interface Loosening {
  kind: 'setting' | 'script' | 'hook' | 'deleted-test' | 'skipped-test' | 'suppression';
  path: string;
  line?: number;
  message: string;
}

/** A changed file's texts. A side that lacks the file has an empty one. */
export interface Edit {
  path: string;
  before: string;
  after: string;
}

export function looseningLine({ path, line, message }: Loosening): string {
  return `${path}${line ? `:${line}` : ''}: ${message}`;
}

/** The items that have no counterpart among `others`. Each of those is the counterpart of one at most. */
export function surplus<T>(items: T[], others: T[], keyOf: (item: T) => string): T[] {
  const counts = new Map<string, number>();
  for (const key of others.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const count = counts.get(keyOf(item)) ?? 0;
    counts.set(keyOf(item), count - 1);
    return count <= 0;
  });
}

/** Whether a command or a script does all that it did, and can still fail. */
export function onlyAdds(before: string, after: string): boolean {
  const [old, now] = [before, after].map((text) =>
    text.split(/\n|&&/).flatMap((line) => line.replace(/^\s*#.*/, '').trim() || []),
  ) as [string[], string[]];
  const added = surplus(now, old, String);
  // Without `set -e`, a script's last line alone gives its exit code.
  const keepsFailing = now.at(-1) === old.at(-1) || !after.trim().includes('\n') || /set -e|step\.sh/.test(after);
  const defuses = /^(exit|return|exec|set \+|trap|if|cd|export|alias)\b|^\w+(=| *\(\))|\|\||[;&]|<</;
  return surplus(old, now, String).length === 0 && keepsFailing && !added.some((line) => defuses.test(line));
}
