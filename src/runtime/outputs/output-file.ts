import type { Stats } from 'node:fs';
import { chunksOf, linkTextOf } from '../state/disk.js';

/** One output, as a record or the store knows it. */
export interface OutputFile {
  /** SHA-256 of the content, or of a link's text. */
  hash: string;
  mode: number;
  /** The text of a link. */
  link?: string;
}

/** By path from the repo root. */
export type OutputFiles = Record<string, OutputFile>;

/** Longer than anything that is searched for, so that a match across two chunks is not missed. */
const OVERLAP_BYTES = 4096;

/** `found` is called with each of `needles` that the content holds. */
export async function hashOf(
  chunks: Iterable<Buffer>,
  needles: string[] = [],
  found: (needle: string) => void = () => {},
): Promise<string> {
  // Loaded here because it costs several milliseconds, and most runs hash no output.
  const { createHash } = await import('node:crypto');
  const hash = createHash('sha256');
  let before = Buffer.alloc(0);
  for (const chunk of chunks) {
    hash.update(chunk);
    if (needles.length === 0) continue;
    const text = Buffer.concat([before, chunk]);
    for (const needle of needles) if (text.includes(needle)) found(needle);
    before = text.subarray(-OVERLAP_BYTES);
  }
  return hash.digest('hex');
}

export async function readOutput(
  path: string,
  stats: Stats,
  needles?: string[],
  found?: (needle: string) => void,
): Promise<OutputFile> {
  if (!stats.isSymbolicLink()) return { hash: await hashOf(chunksOf(path), needles, found), mode: stats.mode & 0o777 };
  const text = linkTextOf(path);
  return { hash: await hashOf([text], needles, found), mode: 0, link: text.toString() };
}

export function isSameOutput(one: OutputFile | undefined, other: OutputFile | undefined): boolean {
  return one !== undefined && one.hash === other?.hash && one.mode === other.mode;
}
