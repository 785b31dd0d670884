import fs from 'node:fs';
import { type LineKind, SHARED } from '../runtime/model/reads.js';

/** Taken before anything is wrapped, or mocked by a test. */
export const { openSync, readFileSync, readdirSync, realpathSync, statSync, writeSync } = fs;

/** What one observed process hands to the next. */
export interface Session {
  root: string;
  log: string;
  /** The start of `NODE_OPTIONS` that loads the observer. */
  preload: string;
  /** The file that lists the parts with a pass. Absent when the step is not run in parts. */
  passed?: string;
  /** The part that the whole process belongs to. */
  part?: string;
  /** The test runner that it works for. */
  runner?: string;
  /** By this the runtime knows that the child, which its parent has announced, was observed. */
  token?: string;
}

/** In place of a part: the read is of no consequence. */
export const IGNORED = '-';

/** Appends to the log at once, since a runner kills its workers without warning. */
export class Reads {
  /** The test file that is running, in a process that is not any one's alone. */
  running: () => string | undefined = () => undefined;
  /** Matches the files of the tool itself. */
  ownCode: RegExp | undefined;
  /** Matches the code that reads manifests while a test runs, only to find modules or its own settings. */
  manifestReaders: RegExp | undefined;
  /** Native code that is known not to hide a read. */
  harmlessAddons = /rollup|lightningcss|fsevents|@swc|oxc-(?:parser|transform)|bufferutil|utf-8-validate/;
  /** The runner is still loading its settings. It reports what it bundles for that, and lists folders to find them. */
  isStarting = false;
  private phase: string | undefined;
  private readonly descriptor: number;
  private readonly written = new Set<string>();
  private pending = '';

  constructor(readonly session: Session) {
    this.descriptor = openSync(session.log, 'a');
  }

  get part(): string {
    return this.session.part ?? this.running() ?? this.phase ?? SHARED;
  }

  /** From the root. Undefined outside the repo. A formatter's copies are in a folder that spells the root again. */
  inRepo(path: string): string | undefined {
    const { root } = this.session;
    const start = `${path}/`.startsWith(`${root}/`) ? 0 : path.indexOf(`/new${root}/`);
    return start < 0 ? undefined : path.slice(path.indexOf(root, start) + root.length + 1) || '.';
  }

  passedParts(): Set<string> {
    return new Set(readFileSync(this.session.passed as string, 'utf8').split('\n'));
  }

  /** Puts down to `phase` all that is read until the promise settles. */
  async during<T>(phase: string, work: () => Promise<T>): Promise<T> {
    this.phase = phase;
    try {
      return await work();
    } finally {
      this.phase = undefined;
    }
  }

  note(kind: LineKind, path = '', part = this.part, detail?: string): void {
    if (part === IGNORED) return;
    const fields = detail ? [kind, part, path, detail] : [kind, part, path];
    const line = /[\t\n]/.test(part + path) ? 'whole\t\t\nall\t\t\n' : `${fields.join('\t')}\n`;
    if (this.written.has(line)) return;
    this.written.add(line);
    this.pending += line;
    this.flush();
  }

  flush(): void {
    try {
      if (this.pending) writeSync(this.descriptor, this.pending);
      this.pending = '';
    } catch {
      // A test has mocked the file system. The lines go out with the next ones, or at the exit.
    }
  }
}
