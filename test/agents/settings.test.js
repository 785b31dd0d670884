import t from 'tap';
import { journal } from '../support/puppets.js';
import { isQuiet, plainRepo, stop } from './support.js';

const USER_FILE = '../config/post-turn-quality-stop-hook/config.toml';
const gates = [{ name: 'note', run: 'echo ran >>"$JOURNAL"' }];

function dirtyBranch(t, files) {
  const repo = plainRepo(t, files);
  repo.git('switch', '-qc', 'work');
  return repo.write({ 'notes.txt': 'edited\n' });
}

t.test('each source outranks the one before, key by key', async (t) => {
  const repo = dirtyBranch(t);
  const args = ['--config', 'mine.toml'];
  t.match(stop(repo).reason, 'uncommitted');
  isQuiet(t, stop(repo.write({ [USER_FILE]: 'gate_uncommitted_changes = false\n' })));
  isQuiet(t, stop(repo.write({ '.post-turn-quality.toml': 'gate_pr_rebase = false\n' })));
  t.ok(stop(repo.write({ '.post-turn-quality.toml': 'gate_uncommitted_changes = true\n' })).reason);
  isQuiet(t, stop(repo.write({ 'snuff.yaml': 'stop:\n  gate_uncommitted_changes: false\n' })));
  repo.write({ 'mine.toml': '\uFEFF# Strict\r\ngate_uncommitted_changes=true\r\n', 'sub/file': '' });
  t.match(stop(repo, { args }).reason, 'uncommitted');
  t.match(stop(repo, { args, cwd: 'sub' }).reason, 'uncommitted', 'the path is also tried from the root');
});

t.test('without XDG_CONFIG_HOME the file is under ~/.config', async (t) => {
  const repo = dirtyBranch(t);
  repo.write({ '../.config/post-turn-quality-stop-hook/config.toml': 'protected_branches = ["work"]\n' });
  isQuiet(t, stop(repo, { env: { XDG_CONFIG_HOME: '', HOME: repo.outside } }));
});

t.test('a wrong setting blocks and is named, before anything runs', async (t) => {
  const repo = plainRepo(t, { 'snuff.yaml': { gates } });
  for (const [text, problem] of [
    ['gate_pr_rebas = false\n[extra]\n', /"gate_pr_rebas"\. Did you mean "gate_pr_rebase"\?\n.*unknown key "extra"/],
    ['gate_pr_rebase = "no"\n', /"gate_pr_rebase" must be true or false/],
    ['github_timeout_seconds = 0\n', /"github_timeout_seconds" must be a number/],
    ['\ngate_pr_rebase = \n', /\.post-turn-quality\.toml:2:/],
  ]) {
    t.match(stop(repo.write({ '.post-turn-quality.toml': text })), { status: 0, reason: problem });
  }
  repo.remove('.post-turn-quality.toml');
  t.match(stop(repo, { env: { POST_TURN_BUILD_DRIVER: 'ninja' } }).reason, 'POST_TURN_BUILD_DRIVER is "ninja"');
  t.match(stop(repo, { env: { POST_TURN_MAX_OUTPUT_CHARS: 'x' } }).reason, 'POST_TURN_MAX_OUTPUT_CHARS is "x"');
  t.match(
    stop(repo.write({ 'snuff.yaml': { gates, stop: { rebase: false } } })).reason,
    /snuff.yaml:\d+:\d+: unknown key "rebase"/,
  );
  t.strictSame(journal(repo), []);
});

t.test('a wrong call blocks, in the dialect that it names', async (t) => {
  const repo = plainRepo(t);
  for (const [args, reason] of [
    [['--confg', 'x'], /unknown flag '--confg'/],
    [['--config'], /--config/],
    [['--config', 'absent.toml'], /no file "absent.toml"/],
    [['--config', '.git'], /cannot read/],
    [['--agent', 'claud'], /Did you mean "claude"/],
    [['now'], /unexpected argument "now"/],
  ]) {
    t.match(stop(repo, { args }), { status: 0, answer: { decision: 'block', reason } });
  }
  t.match(stop(repo, { args: ['--agent=cursor', '-x'] }).answer, { followup_message: /-x/ });
  t.match(stop(repo, { args: ['-x'], payload: { cwd: repo.outside } }).reason, '-x');
  t.match(repo.snuff(['hook', 'stpo']), { status: 1, stderr: /Did you mean "stop"/ });
  t.match(repo.snuff(['hook', '--help']), { status: 0, stdout: /--agent.*pre-push.*Example/s });
});

t.test('gate_quality_checks turns the checks off, and POST_TURN_COMPUSH does nothing', async (t) => {
  const repo = dirtyBranch(t, { 'snuff.yaml': { gates, stop: { gate_quality_checks: false } } });
  t.match(stop(repo, { env: { POST_TURN_COMPUSH: '0' } }).reason, 'uncommitted');
  t.strictSame(journal(repo), []);
});

t.test('an unchanged stop loads no parser, and asks git only for its status', async (t) => {
  const paths = ['notes.txt'];
  const repo = dirtyBranch(t, {
    'snuff.yaml': { gates: [{ ...gates[0], paths }] },
    [USER_FILE]: 'gate_pr_rebase = true\n',
  }).commit();
  repo.write({ '../spy.cjs': "process.on('exit', () => console.error(Object.keys(require.cache).join(' ')));" });
  const env = { NODE_OPTIONS: `--require ${repo.path('../spy.cjs')}` };
  t.match(stop(repo, { env }).stderr, 'parsers');
  const { stdout, stderr } = stop(repo, { env: { ...env, GIT_TRACE: repo.path('../trace') } });
  t.strictSame([stdout, stderr.includes('parsers'), journal(repo)], ['', false, ['ran']]);
  t.strictSame(
    repo
      .read('../trace')
      .match(/(?<=built-in: git )\S+/g)
      .sort(),
    ['status'],
  );
});
