import { fileURLToPath } from 'node:url';
import root from 'tap';
import { setStep } from '../../support/puppets.js';
import { temporaryFolder } from '../../support/repo.js';
import { needs } from '../../support/toolchain.js';
import { appsRepo, GENERATE } from '../support.js';
import { HARNESSES } from './harnesses.js';

const SESSION = fileURLToPath(new URL('session.js', import.meta.url));
const PASSED_ON = /^(PATH|JOURNAL|OUTSIDE|DO_NOT_TRACK|GIT_CONFIG_\w+|SNUFF_\w+)$/;
// One for the whole file, since some harnesses unpack themselves there on their first run.
const HOME = temporaryFolder(root);

export function needsHarness(name) {
  return needs(HARNESSES[name].program, 'unshare', 'ip');
}

/** Puppet apps with the harness wired. The formatter of `a` turns `ugly` into `neat`. */
export function wiredRepo(t, name, flags = []) {
  const repo = appsRepo(t);
  setStep(repo, 'a', 'format', '[ $# -gt 0 ] || set -- src/*; sed -i s/ugly/neat/ "$@"');
  repo.generate([...GENERATE, '--agent', name, ...flags]);
  repo.commit().git('push', '-q');
  return repo;
}

/**
 * One headless run, with no network but loopback. The model takes `steps` in turn, and `heard[n]` is the request that
 * step `n` answered.
 */
export function runHarness(repo, name, steps, options = {}) {
  const env = Object.fromEntries(Object.entries(repo.env).filter(([key]) => PASSED_ON.test(key)));
  const input = JSON.stringify({ name, root: repo.root, home: HOME, steps, env, ...options });
  const isolated = ['--net', ...(process.getuid() === 0 ? [] : ['--map-root-user'])];
  const script = 'ip link set lo up && exec "$@"';
  const session = repo.run('unshare', [...isolated, 'sh', '-c', script, 'sh', process.execPath, SESSION], { input });
  if (session.status !== 0) throw new Error(session.output);
  return JSON.parse(session.stdout);
}
