import t from 'tap';
import { hookedRepo, journal, puppetRepo, setStep } from '../support/puppets.js';
import { matrix } from '../support/repo.js';
import { gate, gateRepo, verdicts } from './support.js';

const GENERATE = gate('generate', { run: 'cp schema made', readOnly: true });
const FILES = { schema: '1', made: '1', '.gitignore': 'cache/\n*.log\n' };

t.test('readOnly fails a gate that changes or adds a file, in a dirty tree too', async (t) => {
  const repo = gateRepo(
    t,
    [{ ...GENERATE, run: 'cp schema made; date >run.log; [ ! -e more ] || touch added' }],
    FILES,
  );
  t.strictSame(
    verdicts(repo.write({ notes: 'mine' })),
    { generate: 'pass' },
    'the same bytes and ignored files are no change',
  );

  const { status, stdout } = repo.write({ made: 'my edit', more: '' }).snuff();
  t.equal(status, 1);
  t.match(stdout, /readOnly.*\n {2}added\n {2}made\n/);
  const [folder] = /\.snuff\/backups\/\S+/.exec(stdout);
  t.equal(repo.read(`${folder}/made`), 'my edit');
  t.equal(repo.run('find', ['.snuff/backups', '-type', 'f']).stdout, `${folder}/made\n`, 'nothing else is kept');
});

t.test('stale output cannot be committed, even after a pass on the fresh one', async (t) => {
  const manifest = { gates: [{ ...GENERATE, paths: ['schema'] }] };
  const repo = hookedRepo(t, { a: {} }, { manifest, files: FILES }).write({ schema: '2' });
  t.match(matrix(repo.run('bin/ci')), { generate: /^FAIL/ }, 'it gets no second attempt');
  t.match(matrix(repo.run('bin/ci')), { generate: 'PASS' });
  t.match(repo.run('git', ['commit', '-m', 'x', 'schema']), { status: 1, output: /FAIL generate.*\n {2}made/ });
  t.equal(repo.run('git', ['commit', '-am', 'x']).status, 0);
});

t.test("a formatter's rewrite is not blamed on it", async (t) => {
  // The pauses only invite an overlap. With none, as there should be, any timing passes.
  const gates = [{ ...GENERATE, run: 'sleep 0.3', needs: ['a:dependencies'], paths: ['**'] }];
  const repo = puppetRepo(t, { a: {} }, { manifest: { gates } });
  setStep(repo, 'a', 'format', 'sleep 0.1; echo tidy >src/main.js');
  t.match(matrix(repo.run('bin/ci', ['-j', '4'])), { a: 'PASS', generate: 'PASS' });
});

t.test('a gate of the whole repo sees inert paths, but not the ignored files that it writes', async (t) => {
  const run = 'mkdir -p cache; echo $$ >cache/$$; echo $$ >a/run.log; ! grep -r TYPO docs';
  const gates = [gate('spell', { run, paths: ['**'], needs: ['**:build'] })];
  const repo = hookedRepo(t, { a: {} }, { manifest: { gates, inert: ['docs/'] }, files: { ...FILES, 'docs/a': '' } });
  t.match(matrix(repo.run('bin/ci')), { spell: 'PASS' });
  t.match(matrix(repo.run('bin/ci')), { spell: 'SKIP unchanged' });
  t.strictSame(
    journal(repo).filter((line) => line === 'spell'),
    ['spell'],
  );
  t.match(matrix(repo.write({ 'docs/a': 'TYPO' }).run('bin/ci')), { spell: /^FAIL/ });

  repo.git('commit', '--no-verify', '-am', 'Red main');
  repo.git('checkout', '-qb', 'work');
  const { status, output } = repo.write({ schema: '2' }).run('git', ['commit', '-am', 'x']);
  t.match({ status, output }, { status: 0, output: /WARN {2}spell/ }, "main's failure does not block");
});
