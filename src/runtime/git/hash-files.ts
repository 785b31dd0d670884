import type { Stats } from 'node:fs';
import { UserError } from '../model/user-error.js';
import { linkTextOf, statOf } from '../state/disk.js';
import { MemoTable } from '../state/memo.js';
import { settledBefore, stampOf } from '../state/stamp.js';
import { askGit, tryGit } from './git.js';
import { diskPath, type RawPath } from './raw-path.js';
import type { Repo } from './repo.js';

async function hashLink(repo: Repo, path: RawPath, algorithm: Promise<string | undefined>): Promise<string> {
  const { createHash } = await import('node:crypto');
  const text = linkTextOf(diskPath(repo.root, path));
  return createHash((await algorithm) ?? 'sha1')
    .update(`blob ${text.length}\0`)
    .update(text)
    .digest('hex');
}

function quoteForGit(path: RawPath): string {
  return `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`;
}

/** A file went missing, or could not be read, between git's look at it and ours. */
export class UnreadableFile extends UserError {}

/** The blob id that `git add` would give each file, with its filters applied. Nothing is written into git. */
export async function hashFiles(repo: Repo, files: Map<RawPath, Stats>): Promise<Map<RawPath, string>> {
  const ids = new Map<RawPath, string>();
  if (files.size === 0) return ids;
  const now = Date.now();
  const memo = new MemoTable(repo.stateDir, 'blobs', files.size * 2 + 100);
  // The hash function and the filters are set there.
  const settings = statOf(`${repo.commonDir}/config`)?.ctimeMs;
  const keyOf = (path: RawPath): string => `${settings} ${stampOf(files.get(path))} ${path}`;
  const learn = (path: RawPath, id: string): void => {
    ids.set(path, id);
    if (settledBefore(files.get(path) as Stats, now)) memo.set(keyOf(path), id);
  };
  const unknown: RawPath[] = [];
  let algorithm: Promise<string | undefined> | undefined;
  for (const [path, stats] of files) {
    const known = memo.get(keyOf(path));
    if (known) ids.set(path, known);
    else if (stats.isFile()) unknown.push(path);
    else {
      algorithm ??= askGit(repo.root, ['rev-parse', '--show-object-format']);
      learn(path, await hashLink(repo, path, algorithm));
    }
  }
  if (unknown.length > 0) {
    const input = Buffer.from(unknown.map(quoteForGit).join(''), 'latin1');
    const { code, stdout, stderr } = await tryGit(repo.root, ['hash-object', '--stdin-paths'], { input });
    if (code !== 0)
      throw new UnreadableFile(`${stderr.trim()}. Make the file readable or ignore it, then run this again`);
    const hashed = stdout.toString().split('\n');
    for (const [index, path] of unknown.entries()) learn(path, hashed[index] as string);
  }
  memo.save();
  return ids;
}
