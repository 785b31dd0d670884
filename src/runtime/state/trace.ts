import type { PathLike, Stats } from 'node:fs';

/** All that a command learned from the disk and the environment, and what it printed. With these unchanged, so is its answer. */
export interface Trace {
  /** By path, with `l` in front for a look that does not follow links, and `s` for one that does. */
  looks: Map<string, Stats | undefined>;
  /** The names of the environment variables that were read. */
  variables: Set<string>;
  output: string;
  /** Set by a command whose answer is green and rests on nothing else. Lists the files that it wrote itself. */
  repeatable?: string[];
  /** When something that the answer rests on runs out. */
  until?: number;
}

const environment = process.env;
let current: Trace | undefined;

export function startTrace(): void {
  // Node reads the time zone by itself, where the proxy cannot see it.
  const variables = new Set(['TZ']);
  current = { looks: new Map(), variables, output: '' };
  process.env = new Proxy(environment, {
    get(_, name) {
      if (typeof name === 'string') variables.add(name);
      return Reflect.get(environment, name);
    },
  });
}

export function endTrace(): Trace | undefined {
  const ended = current;
  current = undefined;
  process.env = environment;
  return ended;
}

/** Returns `stats`. */
export function traceLook(path: PathLike, followsLinks: boolean, stats: Stats | undefined): Stats | undefined {
  if (typeof path !== 'string') endTrace();
  if (!current) return stats;
  const key = `${followsLinks ? 's' : 'l'}${path}`;
  if (!current.looks.has(key)) current.looks.set(key, stats);
  return stats;
}

export function traceOutput(text: string): void {
  if (current) current.output += text;
}

export function traceExpiry(time: number): void {
  if (current) current.until = Math.min(time, current.until ?? time);
}

/** Says that the command may be answered from its trace next time. It must have looked at every file that it read. */
export function allowReplay(written: string[] = []): void {
  if (current) current.repeatable = written;
}

/** For reading that cannot change an answer, such as that of a lock. */
export function untraced<T>(read: () => T): T {
  const paused = current;
  current = undefined;
  try {
    return read();
  } finally {
    current = paused;
  }
}
