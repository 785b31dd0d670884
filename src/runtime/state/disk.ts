// The only module that reads the disk by path. Each read first puts the path's stamp in the trace, which is what
// makes it sound to replay an answer.
import {
  closeSync,
  constants,
  type Dirent,
  fstatSync,
  lstatSync,
  openSync,
  type PathLike,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { traceLook } from './trace.js';

const CHUNK_BYTES = 1 << 18;

function untracedLook(path: PathLike, followsLinks: boolean): Stats | undefined {
  try {
    return (followsLinks ? statSync : lstatSync)(path, { throwIfNoEntry: false });
  } catch {
    // A link cycle, or a file where a folder should be, is as good as missing.
    return undefined;
  }
}

/** Undefined for whatever cannot be reached. */
export function statOf(path: PathLike): Stats | undefined {
  return traceLook(path, true, untracedLook(path, true));
}

export function lstatOf(path: PathLike): Stats | undefined {
  return traceLook(path, false, untracedLook(path, false));
}

export function readBytes(path: PathLike): Buffer {
  statOf(path);
  return readFileSync(path);
}

/** Undefined for a file that cannot be read, whatever the cause. A pipe is not waited on. */
export function tryRead(path: string): string | undefined {
  try {
    return statOf(path)?.isFile() ? readFileSync(path, 'utf8') : undefined;
  } catch {
    return undefined;
  }
}

/** Each chunk is overwritten by the next. */
export function* chunksOf(path: string, chunkBytes = CHUNK_BYTES): Generator<Buffer> {
  statOf(path);
  const fd = openSync(path, 'r');
  const buffer = Buffer.allocUnsafe(chunkBytes);
  try {
    for (let size = readSync(fd, buffer); size > 0; size = readSync(fd, buffer)) yield buffer.subarray(0, size);
  } finally {
    closeSync(fd);
  }
}

/** The first bytes of a file. Undefined when it is missing, and empty when it cannot be read. */
export function readStart(path: string, bytes: number): string | undefined {
  if (!statOf(path)) return undefined;
  try {
    const buffer = Buffer.allocUnsafe(bytes);
    const fd = openSync(path, 'r');
    const size = readSync(fd, buffer);
    closeSync(fd);
    return buffer.toString('latin1', 0, size);
  } catch {
    return '';
  }
}

/** Empty for a folder that cannot be listed. */
export function childrenOf(folder: PathLike, encoding: BufferEncoding = 'utf8'): Dirent[] {
  try {
    return statOf(folder) ? readdirSync(folder, { withFileTypes: true, encoding }) : [];
  } catch {
    return [];
  }
}

export function namesIn(folder: string): string[] {
  return childrenOf(folder).map(({ name }) => name);
}

export function linkTextOf(path: PathLike): Buffer {
  lstatOf(path);
  return readlinkSync(path, 'buffer');
}

export function realPathOf(path: string): string {
  statOf(path);
  return realpathSync.native(path);
}

/** Untraced, for a file that cannot change an answer: a memo, which is keyed by what it was made from, or our own code. */
export function readUntraced(path: string): Buffer {
  return readFileSync(path);
}

let opening = Buffer.alloc(0);

/** Untraced, for a file whose content git has told us: the start of its text or a link's text, and its state after the read. */
export function readOpening(path: string, bytes: number): { text: string; stats: Stats } | undefined {
  if (opening.length < bytes) opening = Buffer.allocUnsafe(bytes);
  try {
    const fd = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      return { text: opening.toString('utf8', 0, readSync(fd, opening, 0, bytes, 0)), stats: fstatSync(fd) };
    } finally {
      closeSync(fd);
    }
  } catch {
    const stats = untracedLook(path, false);
    return stats?.isSymbolicLink() ? { text: readlinkSync(path), stats } : undefined;
  }
}

/** What a descriptor that we were handed holds, which the trace cannot name. */
export function readDescriptor(fd: number): Buffer {
  return readFileSync(fd);
}
