import t from 'tap';
import { parse } from 'yaml';
import { makeRepo } from '../support/repo.js';
import { AT_A_TERMINAL, converse as converseWith } from '../support/terminal.js';
import { app, tree } from './projects.js';

const [DOWN, UP, ENTER, CTRL_C, CTRL_D] = ['\x1b[B', '\x1b[A', '\r', '\x03', '\x04'];
const NO_TRIAL = [/Run the checks once now/, 'n'];
const ASKING = /Go ahead\?.*No/s;

const converse = (repo, turns) => converseWith(repo, ['--no-install', '--no-new-tools'], turns);

const twoApps = (t) => makeRepo(t, { ...app('api'), ...app('web') });

t.test('Enter accepts the plan', AT_A_TERMINAL, async (t) => {
  const repo = twoApps(t);
  t.match(await converse(repo, [[ASKING, ENTER], NO_TRIAL]), {
    status: 0,
    stdout: /create +web\/bin.*Go ahead\?.*Done/s,
  });
  t.ok(repo.has('api/bin/ci') && repo.has('web/bin/ci'));
});

t.test('No, Ctrl-C and Ctrl-D write nothing', AT_A_TERMINAL, async (t) => {
  const repo = twoApps(t);
  const before = tree(repo);
  for (const [keys, status] of [
    [UP + ENTER, 1],
    [CTRL_C, 130],
    [CTRL_D, 130],
  ]) {
    t.match(await converse(repo, [[ASKING, keys]]), { status, stdout: /Nothing was written/ });
    t.strictSame(tree(repo), before);
  }
});

t.test('an app that is turned down is not offered again', AT_A_TERMINAL, async (t) => {
  const repo = twoApps(t);
  const turns = [
    [ASKING, DOWN + ENTER],
    [/Which apps.*web/s, ` ${ENTER}`],
    [/Files.*Go ahead\?.*No/s, ENTER],
    NO_TRIAL,
  ];
  t.match(await converse(repo, turns), { status: 0 });
  const { apps, inert } = parse(repo.read('snuff.yaml'));
  t.strictSame([Object.keys(apps), inert, repo.has('api/bin')], [['web'], ['/api/'], false]);
  t.equal(repo.generate(['--check']).status, 0);
});

t.test('a file that is saved while the question waits is not overwritten', AT_A_TERMINAL, async (t) => {
  const repo = twoApps(t);
  const save = () => repo.write({ 'bin/ci': 'mine\n' });
  t.match(await converse(repo, [[ASKING, ENTER, save]]), { status: 2, stdout: /bin\/ci changed after the plan/ });
  t.strictSame([repo.read('bin/ci'), repo.has('snuff.yaml')], ['mine\n', false]);
});
