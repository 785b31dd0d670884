import { extname } from 'node:path';
import { readBlobs } from '../git/read-blobs.js';
import type { Repo } from '../git/repo.js';
import type { Entry, Snapshot } from '../model/snapshot.js';
import { similarity } from './added-code.js';

/** As git's own detection of renames has it. */
const LEAST_SIMILARITY = 0.5;

/** The files that `base` has and `snapshot` lacks, any of which a new file may have moved from. */
export class Origins {
  private readonly gone: Entry[];
  private texts?: Promise<string[]>;

  constructor(
    private readonly repo: Repo,
    base: Snapshot,
    snapshot: Snapshot,
    extensions: string[],
  ) {
    this.gone = snapshot
      .differences(base)
      .flatMap((path) => (snapshot.get(path) || !extensions.includes(extname(path)) ? [] : (base.get(path) ?? [])));
  }

  sameAs({ id }: Entry): Entry | undefined {
    return this.gone.find((entry) => entry.id === id);
  }

  /** The one that is most like this text, if any is close. */
  async closestTo(text: string): Promise<Entry | undefined> {
    const ids = this.gone.map(({ id }) => id);
    this.texts ??= readBlobs(this.repo, ids).then((blobs) => blobs.map((blob) => blob?.toString() ?? ''));
    const scores = (await this.texts).map((other) => similarity(text, other));
    return this.gone[scores.indexOf(scores.reduce((best, score) => Math.max(best, score), LEAST_SIMILARITY))];
  }
}
