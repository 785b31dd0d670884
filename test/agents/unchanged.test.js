import t from 'tap';
import { answerOf, appsRepo, isQuiet } from './support.js';

const repo = appsRepo(t);
const start = repo.git('rev-parse', 'HEAD');

function hook({ payload, env } = {}) {
  const input = JSON.stringify({ session_id: 'one', cwd: repo.root, ...payload });
  return answerOf(repo.run('bin/snuff', ['hook', 'stop'], { input, env }));
}

/** Stops until the answer is a replay, which is the only kind that takes no lock. */
function settle(t, options) {
  for (let round = 0; round < 8; round++) {
    repo.run('rm', ['-rf', '.snuff/locks']);
    const { output } = hook(options);
    if (output) throw new Error(output);
    if (!repo.has('.snuff/locks')) return t.pass('it is replayed');
  }
  t.fail('it is never replayed');
}

t.test('a dirty file that is edited again', async (t) => {
  repo.write({ 'a/src/main.js': 'run(222222);\n' });
  settle(t);
  repo.write({ 'a/src/main.js': 'BREAK_lint;;\n' });
  t.match(hook().reason, 'FAIL a');
  repo.write({ 'a/src/main.js': 'run(222222);\n' });
});

t.test('an upstream that appears, or moves back', async (t) => {
  repo.git('switch', '-qc', 'work');
  repo.commit();
  settle(t);
  repo.git('push', '-qu', 'origin', 'work');
  settle(t);
  repo.git('update-ref', 'refs/remotes/origin/work', start);
  t.match(hook().reason, 'unpushed');
  repo.git('fetch', '-q');
});

t.test('a base that moves', async (t) => {
  repo.write({ 'b/src/main.js': 'BREAK_test\n' }).commit().git('push', '-q', 'origin', 'work', 'work:main');
  repo.git('pack-refs', '--all');
  settle(t, { payload: { session_id: 'two' } });
  repo.git('update-ref', 'refs/remotes/origin/main', start);
  t.match(hook({ payload: { session_id: 'two' } }).reason, 'FAIL b');
  repo.write({ 'b/src/main.js': 'run(3);\n' }).commit().git('push', '-q');
});

t.test('a settings file, a variable or another folder', async (t) => {
  settle(t);
  t.match(hook({ env: { POST_TURN_BASE_REF: 'nowhere' } }).reason, 'nowhere');
  settle(t);
  t.match(hook({ payload: { cwd: repo.worktree('other').write({ file: '' }).root } }).reason, 'uncommitted');
  isQuiet(t, hook());
  repo.write({ '../config/post-turn-quality-stop-hook/config.toml': 'oops = 1' });
  t.match(hook().reason, 'oops');
});
