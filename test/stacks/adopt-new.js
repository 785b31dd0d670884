import { makeRepo } from '../support/repo.js';

/** Like `adopt`, for an app that gets its scripts before its first commit. */
export function adoptNew(t, files, { args = ['--yes', '--no-install'], prepare = () => {} } = {}) {
  const repo = makeRepo(t, files);
  prepare(repo);
  const { status, output } = repo.generate(['--coverage', '100', ...args]);
  if (status !== 0) throw new Error(`the generator exited ${status}\n${output}`);
  return Object.assign(repo.commit('Start'), { plan: output });
}
