import { existsSync, readFileSync } from 'node:fs';
import { makeRepo, SNUFF } from './repo.js';
import { inTerminal } from './terminal.js';

export { AT_A_TERMINAL } from './terminal.js';

export function policy(repo, ...args) {
  return repo.snuff(['policy', ...args]);
}

/** The verb's JSON, with its exit code as `exit`. */
export function ask(repo, ...args) {
  const { stdout, status } = policy(repo, ...args, '--json');
  return { ...JSON.parse(stdout), exit: status };
}

export function must(result) {
  if (result.status !== 0) throw new Error(result.output);
  return result;
}

/** Records a pass of `review`, which stands in for the sign-off where a test is not about the terminal. */
export function approve(repo, ...flags) {
  must(policy(repo, 'run-gate', 'review', '--status', 'pass', ...flags));
  return repo;
}

export function shimsOnPath(repo) {
  repo.env.PATH = `${repo.path('.harness/bin')}:${repo.env.PATH}`;
  return repo;
}

/** A committed repo with a bare `origin` and the shims on PATH. Each of `actions` needs `review`. */
export function guardedRepo(t, actions = ['push', 'merge']) {
  const repo = makeRepo(t, { 'a.txt': '1\n' }).commit('Start');
  repo.remote = repo.addRemote();
  must(policy(repo, 'init', ...actions.flatMap((action) => ['--action-gate', `${action}=review`])));
  return shimsOnPath(repo);
}

/** The JSON that a shim or the hook printed, or undefined when it denied nothing. */
export function denial({ stderr }) {
  const line = /^\{"cronsnap".*/m.exec(stderr);
  return line ? JSON.parse(line[0]) : undefined;
}

export function remoteRefs(repo) {
  return repo.git('-C', repo.remote, 'for-each-ref', '--format=%(refname:short)').split('\n').filter(Boolean);
}

export function records(repo, file = 'events.ndjson') {
  const path = repo.path(`.harness/${file}`);
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : [];
  return lines.map((line) => JSON.parse(line));
}

/** Runs a verb on a pseudo-terminal. Once it has asked, `meanwhile` runs and `answer` is typed. */
export function atTerminal(repo, args, answer, meanwhile = () => {}) {
  const words = [process.execPath, SNUFF, 'policy', ...args];
  const command = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  const child = repo.start(...inTerminal(command), { stdin: 'pipe' });
  let shown = '';
  child.stdout.on('data', function watch(text) {
    shown += text;
    if (!shown.includes('[y/N]')) return;
    child.stdout.off('data', watch);
    meanwhile();
    child.stdin.write(answer);
  });
  return child.done;
}
