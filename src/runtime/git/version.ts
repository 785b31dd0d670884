import { compareVersions } from '../model/version-order.js';
import { git } from './git.js';

/** Whether the git on PATH is at least this version, such as `2.29`. */
export async function gitIsAtLeast(cwd: string, wanted: string): Promise<boolean> {
  const [found = ''] = /\d+\.\d+/.exec(`${await git(cwd, ['version'])}`) ?? [];
  return compareVersions(found, wanted) >= 0;
}

/** The flags that keep a fetch to the ref that it names. Before 2.29, every fetch writes FETCH_HEAD. */
export async function narrowFetchFlags(cwd: string): Promise<string[]> {
  const flags = ['--no-tags', '--no-recurse-submodules', '--no-auto-gc'];
  return (await gitIsAtLeast(cwd, '2.29')) ? [...flags, '--no-write-fetch-head'] : flags;
}
