import t from 'tap';
import { parse } from 'yaml';
import { GENERATOR, makeRepo } from '../support/repo.js';
import { AT_A_TERMINAL, inTerminal } from '../support/terminal.js';
import { app, tree } from './projects.js';

const [DOWN, UP, ENTER, CTRL_C, CTRL_D] = ['\x1b[B', '\x1b[A', '\r', '\x03', '\x04'];
const ASKING = /Go ahead\?.*No/s;

/** Runs the generator on a pseudo-terminal. Each turn waits for new output that matches, and then answers. */
async function converse(repo, turns) {
  const env = { NODE: process.execPath, GENERATOR };
  const command = 'stty rows 50 cols 120; exec "$NODE" "$GENERATOR" --no-install --no-new-tools';
  const child = repo.start(...inTerminal(command), { stdin: 'pipe', env });
  const left = [...turns];
  let seen = '';
  child.stdout.on('data', (chunk) => {
    seen += chunk;
    if (!left[0]?.[0].test(seen)) return;
    const [, keys, before] = left.shift();
    seen = '';
    before?.();
    child.stdin.write(keys);
  });
  return child.done;
}

const twoApps = (t) => makeRepo(t, { ...app('api'), ...app('web') });

t.test('Enter accepts the plan', AT_A_TERMINAL, async (t) => {
  const repo = twoApps(t);
  t.match(await converse(repo, [[ASKING, ENTER]]), { status: 0, stdout: /create +web\/bin.*Go ahead\?.*Done/s });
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
    t.same(tree(repo), before);
  }
});

t.test('an app that is turned down is not offered again', AT_A_TERMINAL, async (t) => {
  const repo = twoApps(t);
  const turns = [
    [ASKING, DOWN + ENTER],
    [/Which apps.*web/s, ` ${ENTER}`],
    [/Files.*Go ahead\?.*No/s, ENTER],
  ];
  t.match(await converse(repo, turns), { status: 0 });
  const { apps, inert } = parse(repo.read('snuff.yaml'));
  t.same([Object.keys(apps), inert, repo.has('api/bin')], [['web'], ['/api/'], false]);
  t.equal(repo.generate(['--check']).status, 0);
});

t.test('a file that is saved while the question waits is not overwritten', AT_A_TERMINAL, async (t) => {
  const repo = twoApps(t);
  const save = () => repo.write({ 'bin/ci': 'mine\n' });
  t.match(await converse(repo, [[ASKING, ENTER, save]]), { status: 2, stdout: /bin\/ci changed after the plan/ });
  t.same([repo.read('bin/ci'), repo.has('snuff.yaml')], ['mine\n', false]);
});
