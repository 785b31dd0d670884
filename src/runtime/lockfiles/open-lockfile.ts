import { readBun } from './bun.js';
import type { Companions, Reader } from './graph.js';
import type { LockfileName } from './names.js';
import { readNpm } from './npm.js';
import { readPnpm } from './pnpm.js';
import { Slicer } from './slicer.js';
import { readUv } from './uv.js';
import { readYarn } from './yarn.js';

const READERS: Record<LockfileName, Reader> = {
  'package-lock.json': readNpm,
  'npm-shrinkwrap.json': readNpm,
  'pnpm-lock.yaml': readPnpm,
  'yarn.lock': readYarn,
  'bun.lock': readBun,
  'uv.lock': readUv,
};

/** Undefined for a lockfile that cannot be read. Its installer will say what is wrong with it, if anything is. */
export function openLockfile(name: LockfileName, text: string, companions: Companions): Slicer | undefined {
  try {
    return new Slicer(READERS[name](text, companions));
  } catch {
    return undefined;
  }
}
