import { PNPM_WORKSPACE } from '../model/layout.js';

/** The lockfiles that have a reader, each with the files beside it that the reader needs. `**` is for any depth. */
export const COMPANIONS = {
  'package-lock.json': [],
  'npm-shrinkwrap.json': [],
  'pnpm-lock.yaml': ['.npmrc', PNPM_WORKSPACE],
  'yarn.lock': ['**/package.json'],
  'bun.lock': [],
  'uv.lock': [],
} satisfies Record<string, string[]>;

/** Among a lockfile's companions, the one of which a slice holds all that counts. */
export function isInSlice(name: string): boolean {
  return name === PNPM_WORKSPACE;
}

export type LockfileName = keyof typeof COMPANIONS;

export function isLockfileName(name: string): name is LockfileName {
  return Object.hasOwn(COMPANIONS, name);
}
