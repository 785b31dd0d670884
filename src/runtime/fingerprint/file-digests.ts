import { digestBytes } from '../model/digest.js';
import { chunksOf, statOf } from '../state/disk.js';
import { MemoTable } from '../state/memo.js';
import { settledBefore, stampOf } from '../state/stamp.js';

/** Digests of files that git does not hash for us. Their content is never stored. */
export class FileDigests {
  private memo: MemoTable | undefined;

  constructor(private readonly stateDir: string) {}

  /** Follows links. Undefined for anything but a file. */
  of(path: string): string | undefined {
    const now = Date.now();
    const stats = statOf(path);
    if (!stats?.isFile()) return undefined;
    this.memo ??= new MemoTable(this.stateDir, 'files', 100_000);
    const key = `${stampOf(stats)} ${path}`;
    let content = this.memo.get(key);
    try {
      content ??= digestBytes(chunksOf(path));
    } catch {
      // The steps run as the same user, and cannot read it either.
      return 'unreadable';
    }
    if (settledBefore(stats, now) && !this.memo.get(key)) this.memo.set(key, content);
    return stats.mode & 0o100 ? `${content}x` : content;
  }

  save(): void {
    this.memo?.save();
  }
}
