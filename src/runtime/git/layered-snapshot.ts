import { digestBytes } from '../model/digest.js';
import { isNamed, prefixOf, ROOT } from '../model/paths.js';
import { filterOf } from '../model/scope.js';
import type { Entry, Scope, Snapshot } from '../model/snapshot.js';
import { type Blob, LINK_MODE, type Listing, recordOf } from './listing.js';
import { fromRaw, type RawPath, toRaw } from './raw-path.js';

/** What differs from the index. Null is a deletion. */
export type Overlay = Map<RawPath, Blob | null>;

/** The paths from the first up to, but without, the second. */
type Span = [RawPath, RawPath];

/** A range of the listing's bytes, or a path of the overlay. */
type Piece = [number, number] | RawPath;

function spansOf(path: string): Span[] {
  const raw = toRaw(path);
  if (path === ROOT) return [['', '\uffff']];
  // A file, then a folder; `a.txt` sorts between the two, and '0' follows '/'.
  return [
    [raw, `${raw}\x01`],
    [`${raw}/`, `${raw}0`],
  ];
}

function spansOfScope(scope: Scope): Span[] {
  const holes = (scope.without ?? []).flatMap(spansOf).sort((a, b) => (a[0] < b[0] ? -1 : 1));
  const spans: Span[] = [];
  for (let [from, to] of spansOf(scope.path)) {
    for (const [holeFrom, holeTo] of holes) {
      if (holeTo <= from || holeFrom >= to) continue;
      if (holeFrom > from) spans.push([from, holeFrom]);
      from = holeTo;
    }
    if (from < to) spans.push([from, to]);
  }
  return spans;
}

function toEntry(path: RawPath, blob: Blob): Entry {
  return { path: fromRaw(path), mode: blob.slice(0, 6), id: blob.slice(7) };
}

/** The index with changes laid over it. The disk, a staged commit and any other commit are all held this way. */
export class LayeredSnapshot implements Snapshot {
  private readonly overlaid: RawPath[];
  private readonly digests = new WeakMap<Scope, string | undefined>();

  constructor(
    readonly listing: Listing,
    readonly overlay: Overlay,
  ) {
    this.overlaid = [...overlay.keys()].sort();
  }

  with(changes: Overlay): LayeredSnapshot {
    return new LayeredSnapshot(this.listing, new Map([...this.overlay, ...changes]));
  }

  blobOf(path: RawPath): Blob | undefined {
    return this.overlay.has(path) ? (this.overlay.get(path) ?? undefined) : this.listing.get(path);
  }

  get(path: string): Entry | undefined {
    return this.lookUp([toRaw(path)])[0];
  }

  private lookUp(paths: RawPath[]): Entry[] {
    return [...new Set(paths)].sort().flatMap((path) => {
      const blob = this.blobOf(path);
      return blob ? [toEntry(path, blob)] : [];
    });
  }

  private firstOverlaidFrom(path: RawPath): number {
    let low = 0;
    for (let high = this.overlaid.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if ((this.overlaid[middle] as string) < path) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private pieces(scope: Scope): Piece[] {
    const pieces: Piece[] = [];
    for (const [from, to] of spansOfScope(scope)) {
      let start = this.listing.seek(from);
      for (const path of this.overlaid.slice(this.firstOverlaidFrom(from), this.firstOverlaidFrom(to))) {
        pieces.push([start, this.listing.seek(path)]);
        if (this.overlay.get(path)) pieces.push(path);
        start = this.listing.seek(`${path}\x01`);
      }
      pieces.push([start, this.listing.seek(to)]);
    }
    return pieces.filter((piece) => typeof piece === 'string' || piece[0] < piece[1]);
  }

  /** The scope's paths and blobs, in git's order. */
  blobs(scope: Scope): [RawPath, Blob][] {
    const { listing } = this;
    const filter = filterOf(scope);
    const nameStart = toRaw(prefixOf(scope.path)).length;
    const folderEnd = (path: RawPath): number => (scope.shallow ? path.indexOf('/', nameStart) : -1);
    const wanted = (path: RawPath): boolean => folderEnd(path) < 0 && (filter?.(fromRaw(path)) ?? true);
    const blobs: [RawPath, Blob][] = [];
    for (const piece of this.pieces(scope)) {
      if (typeof piece === 'string') {
        if (wanted(piece)) blobs.push([piece, this.overlay.get(piece) as Blob]);
        continue;
      }
      for (let start = piece[0]; start < piece[1]; ) {
        const path = listing.pathAt(start);
        if (wanted(path)) blobs.push([path, listing.blobAt(start)]);
        start = folderEnd(path) < 0 ? listing.next(start) : listing.seek(`${path.slice(0, folderEnd(path))}0`);
      }
    }
    return blobs;
  }

  children(folder: string): [name: string, kind: 'file' | 'folder'][] {
    const { listing } = this;
    const prefix = toRaw(prefixOf(folder));
    const children = new Map<RawPath, 'file' | 'folder'>();
    // Returns where the paths after the child's begin, if it is a folder.
    const note = (path: RawPath): RawPath | undefined => {
      const slash = path.indexOf('/', prefix.length);
      if (path.startsWith(prefix))
        children.set(path.slice(prefix.length, slash < 0 ? undefined : slash), slash < 0 ? 'file' : 'folder');
      return slash < 0 ? undefined : `${path.slice(0, slash)}0`;
    };
    for (const piece of this.pieces({ path: folder })) {
      if (typeof piece === 'string') note(piece);
      else {
        for (let start = piece[0]; start < piece[1]; ) {
          const next = note(listing.pathAt(start));
          start = next === undefined ? listing.next(start) : listing.seek(next);
        }
      }
    }
    return [...children].map(([name, kind]) => [fromRaw(name), kind]);
  }

  entries(scope: Scope): Entry[] {
    return this.blobs(scope).map(([path, blob]) => toEntry(path, blob));
  }

  private bytesOf(scope: Scope): Buffer[] {
    const encode = ([path, blob]: [RawPath, Blob]): Buffer => Buffer.from(recordOf(path, blob), 'latin1');
    if (scope.shallow || filterOf(scope)) return this.blobs(scope).map(encode);
    return this.pieces(scope).map((piece) =>
      typeof piece === 'string'
        ? encode([piece, this.overlay.get(piece) as Blob])
        : this.listing.bytes.subarray(...piece),
    );
  }

  digest(scope: Scope): string | undefined {
    if (!this.digests.has(scope)) {
      const bytes = this.bytesOf(scope);
      this.digests.set(scope, bytes.length > 0 ? digestBytes(bytes) : undefined);
    }
    return this.digests.get(scope);
  }

  named(names: string[]): Entry[] {
    const rawNames = names.map(toRaw);
    const overlaid = this.overlaid.filter((path) => rawNames.some((name) => isNamed(path, name)));
    return this.lookUp([...rawNames.flatMap((name) => this.listing.named(name)), ...overlaid]);
  }

  links(): Entry[] {
    const overlaid = this.overlaid.filter((path) => this.overlay.get(path)?.startsWith(LINK_MODE));
    return this.lookUp([...this.listing.notable.links, ...overlaid]).filter((entry) => entry.mode === LINK_MODE);
  }

  rawDifferences(other: LayeredSnapshot): RawPath[] {
    if (other.listing === this.listing) {
      const candidates = new Set([...this.overlaid, ...other.overlaid]);
      return [...candidates].filter((path) => this.blobOf(path) !== other.blobOf(path)).sort();
    }
    const [ours, theirs] = [new Map(this.blobs({ path: ROOT })), new Map(other.blobs({ path: ROOT }))];
    return [...new Set([...ours.keys(), ...theirs.keys()])]
      .filter((path) => ours.get(path) !== theirs.get(path))
      .sort();
  }

  differences(other: Snapshot): string[] {
    return this.rawDifferences(other as LayeredSnapshot).map(fromRaw);
  }
}
