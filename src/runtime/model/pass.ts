import type { LocalInput } from './outcome.js';
import type { Revision } from './snapshot.js';

/** Changes whenever the same inputs could get a different fingerprint or record. Other versions are a miss. */
export const SENTINEL_VERSION = 2;

/** Each value is a digest, except the tools' versions. */
export interface FingerprintParts {
  files: string;
  /** Configuration above it, `inputs:`, and the paths that it reaches. */
  shared: string;
  settings: string;
  /** By app id. */
  upstream: Record<string, string>;
  /** By path. */
  ignored: Record<string, string>;
  /** By name; only those that are set. */
  variables: Record<string, string>;
  tools: Record<string, string>;
  platform: string;
}

export interface Fingerprint {
  id: string;
  /** A digest of the inputs that git cannot see: ignored files, variables, tools and platform, upstream too. */
  ambient: string;
  /** An ignored file, a variable or a wrapper script went into it, here or upstream, so it could help to guess a secret. */
  private: boolean;
  /** What went into it, here or upstream, that a fresh clone would lack. */
  local: LocalInput[];
  parts: FingerprintParts;
}

/** What the tests left unrun in one source file. */
export interface FileCoverage {
  lines: number;
  uncoveredLines: number[];
  /** Branches and functions, as far as the runner reports them. */
  branches: number;
  /** The line of each branch or function that never ran; 0 where the runner does not say. */
  uncoveredBranches: number[];
}

/** By path from the repo root. */
export type Coverage = Record<string, FileCoverage>;

/** An entry of `measured` for a sample's coverage, which is known to be enough only for the changes since that commit. */
export function measuredSince(commit: string | null, source: string): string {
  return `${commit}:${source}`;
}

/** What is known about one task and one cache key. With `ok: false` it is the mark that a failure leaves. */
export interface Pass {
  check: string;
  key: string;
  ok: boolean;
  /** Milliseconds since the epoch. */
  at: number;
  fingerprint: Fingerprint;
  /** The content that was checked, limited to the check's inputs. */
  revision?: Revision;
  /** The fingerprints by which its dependents know this content. */
  knownAs?: string[];
  coverage?: Coverage;
  /** Set where `coverage` answers for only some sources: those. */
  measured?: string[];
  /** Set for a step or a gate that judges only changed files: those that it was given, from its app or the root. */
  judged?: string[];
  /** Another machine's. It has no revision, and of the fingerprint only `id` and `ambient`. */
  pulled?: boolean;
}
