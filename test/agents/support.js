import { puppetRepo } from '../support/puppets.js';
import { makeRepo } from '../support/repo.js';

export const GENERATE = ['--yes', '--no-install', '--no-new-tools'];

/** Adds a local bare repo as a remote, and pushes the present branch to it. */
export function pushed(repo, remote = 'origin') {
  repo.bare = repo.addRemote(remote);
  repo.git('push', '-q', '-u', remote, 'HEAD');
  return repo;
}

/** Two puppet apps, `a` and `b`, on a pushed `main`. */
export function appsRepo(t, options) {
  return pushed(puppetRepo(t, undefined, options));
}

/** A pushed repo with no generated scripts. */
export function plainRepo(t, files = {}) {
  const repo = makeRepo(t, { 'notes.txt': 'start\n', ...files });
  Object.assign(repo.env, { JOURNAL: `${repo.outside}/journal`, OUTSIDE: repo.outside });
  return pushed(repo.commit('Start'));
}

/** `reason` is there on a block, and `told` when the person is told. */
export function answerOf(result) {
  const answer = result.stdout ? JSON.parse(result.stdout) : {};
  return { ...result, answer, reason: answer.reason ?? answer.followup_message, told: answer.systemMessage };
}

let sessions = 0;

/** The package's `snuff hook stop`, in a session of its own unless the payload names one. */
export function stop(repo, { payload, args = [], ...options } = {}) {
  const input = JSON.stringify({ session_id: `session-${sessions++}`, cwd: repo.root, ...payload });
  return answerOf(repo.snuff(['hook', 'stop', ...args], { input, ...options }));
}

/** One session of a harness, which calls the repo's own `bin/snuff`. Each method is one of its hooks. */
export function sessionIn(repo, agent = 'claude') {
  const session_id = `session-${sessions++}`;
  const hook = (name) => (payload) => {
    const input = JSON.stringify({ session_id, cwd: repo.root, ...payload });
    return answerOf(repo.run('bin/snuff', ['hook', name, '--agent', agent], { input }));
  };
  const [start, tool, edit, stop] = ['start', 'tool', 'edit', 'stop'].map(hook);
  /** A whole turn, up to its first stop. */
  const turn = (work, payload) => {
    start();
    work?.();
    return stop(payload);
  };
  return { start, tool, edit, stop, turn };
}

/** The JSON of `hook verdict`, with its exit code as `exit`. */
export function verdictOf(repo) {
  const { stdout, status } = repo.run('bin/snuff', ['hook', 'verdict', '--json']);
  return { ...JSON.parse(stdout), exit: status };
}

export function isQuiet(t, { status, output }, message = 'it prints nothing') {
  t.strictSame({ status, output }, { status: 0, output: '' }, message);
}

export function events(repo) {
  return repo.read('.snuff/hook.log').trim().split('\n').map(JSON.parse);
}
