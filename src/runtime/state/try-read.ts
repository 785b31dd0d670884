import { readFileSync } from 'node:fs';

/** Undefined for a file that cannot be read, whatever the cause. */
export function tryRead(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}
