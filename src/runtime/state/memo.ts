import { digestBytes } from '../model/digest.js';
import { readUntraced } from './disk.js';
import { tryWriteWhole } from './write-whole.js';

const SEAL_LENGTH = 16;

function sealOf(content: Buffer, version: string): string {
  return digestBytes([Buffer.from(version), content]);
}

function memoPath(stateDir: string, name: string): string {
  return `${stateDir}/memo/${name}`;
}

/** Undefined when the file is missing, damaged or of another version. */
export function unseal(path: string, version: string): Buffer | undefined {
  try {
    const sealed = readUntraced(path);
    const content = sealed.subarray(SEAL_LENGTH);
    return sealed.toString('latin1', 0, SEAL_LENGTH) === sealOf(content, version) ? content : undefined;
  } catch {
    return undefined;
  }
}

export function seal(content: Buffer, version: string): Buffer {
  return Buffer.concat([Buffer.from(sealOf(content, version)), content]);
}

/** A memo is of use only to the build of the runtime that wrote it. */
export function readMemoBytes(stateDir: string, name: string): Buffer | undefined {
  return unseal(memoPath(stateDir, name), BUILD_ID);
}

export function writeMemoBytes(stateDir: string, name: string, content: Buffer): void {
  tryWriteWhole(memoPath(stateDir, name), seal(content, BUILD_ID));
}

export function readMemo<T>(stateDir: string, name: string): T | undefined {
  const content = readMemoBytes(stateDir, name);
  return content && JSON.parse(content.toString());
}

export function writeMemo(stateDir: string, name: string, value: unknown): void {
  writeMemoBytes(stateDir, name, Buffer.from(JSON.stringify(value)));
}

/** Answers by key, where the key holds all that the answer depends on. The oldest go once there are `limit`. */
export class MemoTable {
  private readonly answers: Map<string, string>;
  private changed = false;

  constructor(
    private readonly stateDir: string,
    private readonly name: string,
    private readonly limit: number,
    /** Another checkout's state folder, whose table this one starts from. */
    seedDir?: string,
  ) {
    const read = (dir: string): [string, string][] | undefined => readMemo(dir, name);
    this.answers = new Map(read(stateDir) ?? (seedDir === undefined ? [] : read(seedDir)));
  }

  get(key: string): string | undefined {
    const answer = this.answers.get(key);
    // Once it is full, what is asked for moves to the end, and stays.
    if (answer !== undefined && this.answers.size >= this.limit && this.answers.delete(key))
      this.answers.set(key, answer);
    return answer;
  }

  set(key: string, answer: string): void {
    this.answers.set(key, answer);
    this.changed = true;
  }

  save(): void {
    if (this.changed) writeMemo(this.stateDir, this.name, [...this.answers].slice(-this.limit));
    this.changed = false;
  }
}
