import { readFileSync } from 'node:fs';
import t from 'tap';
import { SNUFF } from '../support/repo.js';
import { needs } from '../support/toolchain.js';
import { readsIn, scannedRepo } from './support.js';

/** The sources that the runtime itself opens. */
function opened(repo) {
  const log = `${repo.outside}/strace`;
  repo.run('strace', ['-o', log, '-e', 'trace=openat', process.execPath, SNUFF, 'why']);
  return [...new Set(readFileSync(log, 'utf8').match(/(?<=\/)(?:web|api)\/src\/\w+\.js(?=")/g))].sort();
}

const sources = { 'src/a.js': "import './b.js';", 'src/b.js': "read('../shared.json');" };
const twoApps = (t) =>
  scannedRepo(
    t,
    { web: ['javascript', sources], api: ['javascript', { 'src/c.js': '' }] },
    { 'shared.json': '' },
  ).commit();

t.test('a file is read once for each content', needs('strace'), async (t) => {
  const repo = twoApps(t);
  t.strictSame(opened(repo), ['api/src/c.js', 'web/src/a.js', 'web/src/b.js']);
  t.strictSame(opened(repo), []);
  t.strictSame(opened(repo.write({ 'web/src/a.js': '' })), ['web/src/a.js']);
  t.strictSame(opened(repo.commit().write({ 'notes.txt': '' })), []);
  t.strictSame(opened(repo.worktree('second')), []);
});

t.test('an answer is not used once what it was worked out from has changed', async (t) => {
  const repo = twoApps(t).write({ 'web/src/a.js': "import '../../lib/x'; read(join(root, 'data/a.csv'));" });
  t.strictSame(readsIn(repo).web, ['/shared.json']);
  t.strictSame(readsIn(repo.write({ 'data/a.csv': '' })).web, ['/data/a.csv', '/shared.json']);
  t.ok(readsIn(repo.write({ 'lib/x.js': '' })).web.includes('/lib/x.js'));
  t.ok(readsIn(repo.write({ 'lib/x.js': "import '../api/src/c.js';" })).web.includes('app api'));
});

t.test('no secret in the text is stored', async (t) => {
  const secrets = ['AKIA7QW4ERT9YU2IOP5A', 'wJal3XUtnFEMI/K7MDENG/bPxRfiCYq8', 'hunter2', 'plain/word'];
  const repo = twoApps(t).write({
    'web/src/a.js': `process.env.ID ?? '${secrets[0]}'; sign('${secrets[1]}');`,
    'web/db.yml': `url: postgres://shop:${secrets[2]}@db.invalid/shop`,
    'web/.env': `KEY=${secrets[3]}`,
  });
  readsIn(repo);
  const holders = (text) => repo.run('grep', ['-rlF', text, '.snuff', '.git']).stdout;
  t.match(holders('../shared.json'), /memo\/scan/);
  for (const secret of secrets) t.equal(holders(secret), '', secret);
});
