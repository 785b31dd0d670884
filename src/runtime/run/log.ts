import { closeSync, fstatSync, ftruncateSync, mkdirSync, openSync, readSync, writeSync } from 'node:fs';
import { digest } from '../model/digest.js';
import { readBytes, statOf } from '../state/disk.js';
import { removeIfThere } from '../state/remove.js';

const HEAD_BYTES = 1 << 20;
const TAIL_BYTES = 3 << 20;
const CUT_NOTE = '\n[… the middle of this log was cut: it keeps the first 1 MB and the last 3 MB …]\n';

/** A check's log. With `step`, the log of that step alone. */
export function logPath(stateDir: string, name: string, step?: string): string {
  const safe = name.replace(/[%/\p{Cc}]/gu, encodeURIComponent);
  const short = Buffer.byteLength(safe) > 200 ? digest(name) : safe;
  // As `web.test.log`, it would match a linter's `*.test.*`.
  return `${stateDir}/last/${step === undefined ? short : `steps/${short}@${step}`}.log`;
}

/** One task's output. Steps append to the file themselves, so none of it passes through our memory. */
export class Log {
  readonly fd: number;

  constructor(readonly path: string) {
    mkdirSync(path.slice(0, path.lastIndexOf('/')), { recursive: true });
    // A new file, because something that an earlier step left running may still hold the old one.
    removeIfThere(path);
    this.fd = openSync(path, 'a+', 0o600);
  }

  get size(): number {
    return fstatSync(this.fd).size;
  }

  get isOverCap(): boolean {
    return this.size > HEAD_BYTES + CUT_NOTE.length * 2 + TAIL_BYTES;
  }

  write(text: string | Buffer): void {
    writeSync(this.fd, Buffer.from(text));
  }

  read(start: number): Buffer {
    const bytes = Buffer.allocUnsafe(Math.max(0, this.size - start));
    return bytes.subarray(0, readSync(this.fd, bytes, 0, bytes.length, start));
  }

  /** Cuts the middle out. Returns where the byte at `offset` is afterwards, or the cut if it is gone. */
  cut(offset: number): number {
    tail ??= Buffer.allocUnsafe(TAIL_BYTES);
    const tailStart = Math.max(HEAD_BYTES, this.size - TAIL_BYTES);
    const kept = readSync(this.fd, tail, 0, TAIL_BYTES, tailStart);
    ftruncateSync(this.fd, HEAD_BYTES);
    const noteBytes = writeSync(this.fd, CUT_NOTE);
    writeSync(this.fd, tail, 0, kept);
    return offset <= HEAD_BYTES ? offset : HEAD_BYTES + noteBytes + Math.max(0, offset - tailStart);
  }

  close(): void {
    closeSync(this.fd);
  }
}

let tail: Buffer | undefined;

/** Puts the logs of a check's steps one after another, within the same cap. */
export function joinLogs(path: string, steps: { name: string; path: string }[]): void {
  const log = new Log(path);
  for (const step of steps) {
    if (steps.length > 1) log.write(`${log.size > 0 ? '\n' : ''}── ${step.name}\n`);
    if (statOf(step.path)?.size) log.write(readBytes(step.path));
    if (log.isOverCap) log.cut(0);
  }
  log.close();
}
