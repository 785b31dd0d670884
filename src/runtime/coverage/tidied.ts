import type { Repo } from '../git/repo.js';
import type { Snapshot } from '../model/snapshot.js';
import { MemoTable } from '../state/memo.js';

const MOST_FILES = 20_000;

/** For each blob that a format or lint step wrote, the blob that it was made from. Worktrees share it where they can. */
export class Tidied {
  private readonly tables: MemoTable[];

  constructor({ commonDir, stateDir }: Repo) {
    this.tables = [`${commonDir}/snuff`, stateDir].map((folder) => new MemoTable(folder, 'tidied', MOST_FILES));
  }

  private originOf(id: string): string | undefined {
    return this.tables.map((table) => table.get(id)).find(Boolean);
  }

  note(paths: string[], before: Snapshot, after: Snapshot): void {
    for (const path of paths) {
      const [from, to] = [before.get(path)?.id, after.get(path)?.id];
      if (from && to && from !== to) for (const table of this.tables) table.set(to, from);
    }
    for (const table of this.tables) table.save();
  }

  /** Whether those steps alone turned the one blob into the other. */
  leads(from: string, to: string): boolean {
    const origins = new Set([to]);
    for (const id of origins) origins.add(this.originOf(id) ?? to);
    return from !== to && origins.has(from);
  }
}
