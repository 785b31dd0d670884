import { lstatOf, readBytes, statOf } from './disk.js';

/** Undefined when the name is free. A link that leads nowhere is someone's, and reads as empty. */
export function readScript(path: string): string | undefined {
  if (!lstatOf(path)) return undefined;
  return statOf(path) ? readBytes(path).toString() : '';
}
