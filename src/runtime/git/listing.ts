import { isNamed } from '../model/paths.js';
import type { RawPath } from './raw-path.js';

export const LISTING_ARGS = ['ls-files', '-s', '-v', '-z'];

/** The records that need a look at the disk, because `git status` does not tell all about them. */
interface Notable {
  assumed: RawPath[];
  skipped: RawPath[];
  links: RawPath[];
  submodules: RawPath[];
}

/** `mode id`. */
export type Blob = string;

export const LINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

export function recordOf(path: RawPath, blob: Blob): string {
  return `H ${blob} 0\t${path}\0`;
}

/**
 * Git's index as `git ls-files` prints it: sorted records, each as `recordOf` makes it. It is never split into
 * objects. A folder is a range of its bytes, found by bisection and hashed as it stands.
 */
export class Listing {
  private text: string;
  readonly notable: Notable;
  private readonly pathOffset: number;
  private readonly bounds = new Map<RawPath, number>();
  private readonly byName = new Map<string, RawPath[]>();

  /** Without `notable`, the bytes are as git printed them, and its flags are taken out of them here. */
  constructor(
    readonly bytes: Buffer,
    notable?: Notable,
  ) {
    this.pathOffset = bytes.indexOf('\t') + 1;
    this.text = bytes.toString('latin1');
    this.notable = notable ?? this.takeFlags();
  }

  private takeFlags(): Notable {
    const notable: Notable = { assumed: [], skipped: [], links: [], submodules: [] };
    let hasFlags = false;
    // The first record, and any other that is not a plain file with no flag.
    const starts = [...this.text.matchAll(/\0(?:[^H]|H 1[26])/g)].map(({ index }) => index + 1);
    for (const index of this.text ? [0, ...starts] : []) {
      const record = this.text.slice(index, this.next(index) - 1);
      const path = record.slice(this.pathOffset);
      if (record.startsWith(LINK_MODE, 2)) notable.links.push(path);
      if (record.startsWith(SUBMODULE_MODE, 2)) notable.submodules.push(path);
      else if (/^[Ss]/.test(record)) notable.skipped.push(path);
      else if (record[0] === 'h') notable.assumed.push(path);
      hasFlags ||= record[0] !== 'H';
      this.bytes.write('H', index);
    }
    if (hasFlags) this.text = this.bytes.toString('latin1');
    return notable;
  }

  /** Where the record after the one at `start` begins. */
  next(start: number): number {
    return this.text.indexOf('\0', start + this.pathOffset) + 1;
  }

  pathAt(start: number): RawPath {
    return this.text.slice(start + this.pathOffset, this.next(start) - 1);
  }

  blobAt(start: number): Blob {
    return this.text.slice(start + 2, start + this.pathOffset - 3);
  }

  /** Where the first record whose path is not before `path` begins. */
  seek(path: RawPath): number {
    const known = this.bounds.get(path);
    if (known !== undefined) return known;
    let low = 0;
    for (let high = this.text.length; low < high; ) {
      const start = this.text.lastIndexOf('\0', ((low + high) >>> 1) - 1) + 1;
      if (this.pathAt(start) < path) low = this.next(start);
      else high = start;
    }
    this.bounds.set(path, low);
    return low;
  }

  get(path: RawPath): Blob | undefined {
    const start = this.seek(path);
    return start < this.text.length && this.pathAt(start) === path ? this.blobAt(start) : undefined;
  }

  hasFolder(path: RawPath): boolean {
    return this.seek(`${path}/`) < this.seek(`${path}0`);
  }

  named(name: RawPath): RawPath[] {
    const known = this.byName.get(name);
    if (known) return known;
    const paths: RawPath[] = [];
    const ending = `${name.replace(/^\*/, '')}\0`;
    for (let at = this.text.indexOf(ending); at >= 0; at = this.text.indexOf(ending, at + ending.length)) {
      const path = this.pathAt(this.text.lastIndexOf('\0', at) + 1);
      if (isNamed(path, name)) paths.push(path);
    }
    this.byName.set(name, paths);
    return paths;
  }
}
