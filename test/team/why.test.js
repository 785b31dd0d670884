import t from 'tap';
import { greenRepo, journal, puppetRepo, ranIn, setManifest } from '../support/puppets.js';

const why = (repo, ...args) => repo.run('bin/snuff', ['why', ...args]).stdout.replace(/on [\d-]+ \d\d:\d\d/, 'on DATE');
const reasons = (repo, name) =>
  why(repo, name)
    .split('\n')
    .slice(1, -1)
    .map((line) => line.trim());

t.test('names files, across commits and against a pass of uncommitted content', async (t) => {
  const repo = puppetRepo(t, { a: {}, b: {} });
  t.equal(why(repo, 'a'), 'a: no pass is recorded\n');
  repo.write({ 'a/src/draft.js': '1\n', 'a/src/kept.js': '1\n' });
  ranIn(repo, ['--all']);
  t.equal(why(repo, 'a'), 'a: this content passed on DATE\n');
  repo.remove('a/src/draft.js');
  repo.write({ 'a/src/main.js': 'run(2);\n', 'b/src/main.js': 'run(2);\n' }).commit();
  repo.write({ 'a/src/né\nw.js': '1\n', 'tsconfig.json': {} });
  t.strictSame(reasons(repo, 'a'), [
    'a/src/draft.js removed',
    'a/src/main.js changed',
    'a/src/né\\nw.js added',
    'tsconfig.json added',
  ]);
  t.strictSame(journal(repo), []);
});

t.test('follows a dependency to the file', async (t) => {
  const repo = greenRepo(t, { a: {}, b: { needs: ['a'] }, c: { needs: ['b'] } });
  repo.write({ 'a/src/main.js': 'run(2);\n' });
  ranIn(repo, ['a']);
  t.strictSame(reasons(repo, 'c'), [
    'dependency b changed',
    'in b: dependency a changed',
    'in a: a/src/main.js changed',
  ]);
});

t.test('names tools, variables, ignored files and settings, and shows no secret or digest', async (t) => {
  const entry = { env: ['TOKEN', 'MODE'], tools: ['protoc'] };
  const repo = puppetRepo(t, { a: entry }, { files: { '.gitignore': '.env\n' } });
  const tool = (version) => repo.write({ [`${repo.outside}/tools/protoc`]: `#!/bin/sh\necho protoc ${version}\n` });
  Object.assign(repo.env, { PATH: `${repo.outside}/tools:${repo.env.PATH}`, TOKEN: 'hunter1' });
  ranIn(tool('3.1').write({ 'a/.env': 'KEY=hunter2\n' }));
  Object.assign(repo.env, { TOKEN: 'hunter3', MODE: 'hunter4' });
  setManifest(tool('3.2').write({ 'a/.env': 'KEY=hunter5\n' }), { a: { ...entry, timeout: 99 } });
  t.strictSame(reasons(repo, 'a'), [
    'its entry in snuff.yaml changed',
    'tool protoc changed from protoc 3.1 to protoc 3.2',
    'variable TOKEN changed',
    'variable MODE added',
    'ignored file a/.env changed',
  ]);
  t.notMatch(why(repo, 'a', '--json'), /hunter|[\da-f]{16}/);
});

t.test('explains gates and failures, and a pass whose commit is gone', async (t) => {
  const gates = [
    { name: 'docs', run: '! grep -r BAD a/src', paths: ['a/src/**'] },
    { name: 'always', run: 'true' },
  ];
  const repo = greenRepo(t, { a: {} }, { manifest: { gates } });
  t.equal(why(repo, 'always'), 'always: its passes are not cached, so it always runs\n');
  repo.write({ 'a/src/main.js': 'BAD\n' }).run('bin/ci', ['docs']);
  t.equal(why(repo, 'docs'), 'docs: this content failed on DATE; since its last pass:\n  a/src/main.js changed\n');
  repo.git('commit', '-qa', '--amend', '-m', 'Again');
  repo.git('reflog', 'expire', '--expire=now', '--all');
  repo.git('gc', '-q', '--prune=now');
  t.strictSame(reasons(repo, 'a'), ['files changed']);
});

t.test('a committed dotenv file is an input of its gate', async (t) => {
  const gates = [{ name: 'mode', run: '[ "$MODE" = on ]', paths: ['a/**'], dotenv: ['ci.env'] }];
  const repo = greenRepo(t, { a: {} }, { manifest: { gates }, files: { 'ci.env': 'MODE=on\n' } });
  repo.write({ 'ci.env': 'MODE=off\n' });
  t.strictSame(reasons(repo, 'mode'), ['ci.env changed']);
  t.equal(repo.run('bin/ci', ['mode']).status, 1);
});

t.test('--verbose gives the reason in one line', async (t) => {
  const repo = greenRepo(t, { a: {}, b: { needs: ['a'] }, c: {} });
  const lines = (...args) => repo.run('bin/ci', ['--verbose', ...args]).stdout.match(/^\w+ ran: .*/gm);
  repo.write({ 'a/src/main.js': 'run(2);\n' });
  t.strictSame(lines('--all'), ['a ran: a/src/main.js changed', 'b ran: dependency a changed']);
  t.strictSame(lines('c', '--force'), ['c ran: forced, though this content has passed']);
  for (const name of 'vwxyz') repo.write({ [`c/${name}`]: '' });
  t.strictSame(lines(), ['c ran: c/v added, c/w added, c/x added, and 2 more']);
});
