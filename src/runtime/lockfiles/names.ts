/** It counts through the slices of the lockfile beside it. */
export const PNPM_SETTINGS = 'pnpm-workspace.yaml';

/** The lockfiles that have a reader, each with the files beside it that the reader needs. `**` is for any depth. */
export const COMPANIONS = {
  'package-lock.json': [],
  'npm-shrinkwrap.json': [],
  'pnpm-lock.yaml': ['.npmrc', PNPM_SETTINGS],
  'yarn.lock': ['**/package.json'],
  'bun.lock': [],
  'uv.lock': [],
} satisfies Record<string, string[]>;

export type LockfileName = keyof typeof COMPANIONS;

export function isLockfileName(name: string): name is LockfileName {
  return Object.hasOwn(COMPANIONS, name);
}
