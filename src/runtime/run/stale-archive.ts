import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { nameOf } from '../model/paths.js';
import type { Install } from '../model/project.js';
import { readBytes, statOf, tryRead } from '../state/disk.js';

/** The hash that npm, pnpm, bun or Yarn 1 writes after an archive's name. */
const LOCKED_HASH = /^(?:#[\da-f]{40}|[^@}]{0,40}?(?:\{\}, ")?sha512-)/;

/**
 * Says what to do about an archive that has changed since it was locked. The installer would take the old one from its
 * cache, and fail only on a machine that lacks it.
 */
export function staleArchive(root: string, { copies = [], environment }: Install): string | undefined {
  const [lockfile] = environment?.listedIn ?? [];
  const stale = copies.find((path) => {
    const file = resolve(root, path);
    if (!statOf(file)?.isFile()) return false;
    const text = tryRead(`${root}/${lockfile}`) ?? '';
    const [, ...mentions] = text.split(nameOf(path));
    const has = (hash: string, encoding: 'hex' | 'base64'): boolean =>
      text.includes(createHash(hash).update(readBytes(file)).digest(encoding));
    return mentions.some((after) => LOCKED_HASH.test(after)) && !has('sha512', 'base64') && !has('sha1', 'hex');
  });
  return stale && `${stale} has changed since ${lockfile} was written. Add it again with your package manager`;
}
