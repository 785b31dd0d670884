import xxhash, { type XXHashAPI } from 'xxhash-wasm';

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
export function digestBytes(pieces: Uint8Array[]): string {
  const stream = hasher.create64();
  for (const piece of pieces) stream.update(piece);
  return toHex(stream.digest());
}
