import xxhash, { type XXHashAPI } from 'xxhash-wasm';

// The hasher copies its input into memory of its own, which never shrinks.
const SLICE_BYTES = 32_768;

let hasher: XXHashAPI;

/** Compiles the hash. Every command awaits this once, before anything calls `digest`. */
export async function loadDigest(): Promise<void> {
  hasher ??= await xxhash();
}

function toHex(hash: bigint): string {
  return hash.toString(16).padStart(16, '0');
}

export function digest(text: string): string {
  return toHex(hasher.h64(text));
}

export function digestOf(value: unknown): string {
  return digest(JSON.stringify(value));
}

/** The digest of the pieces joined, so it does not depend on where they were cut. */
export function digestBytes(pieces: Iterable<Uint8Array>): string {
  const stream = hasher.create64();
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; at += SLICE_BYTES) stream.update(piece.subarray(at, at + SLICE_BYTES));
  }
  return toHex(stream.digest());
}
