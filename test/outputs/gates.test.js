import t from 'tap';
import { journal, puppetRepo, setManifest, setStep } from '../support/puppets.js';
import { matrix } from '../support/repo.js';
import { editApp, filesIn } from './support.js';

const GENERATE = 'echo codegen >>"$JOURNAL"; mkdir -p app/gen && cp proto/* app/gen && ! grep -q BAD proto/*';

function generatedRepo(t, gate = { paths: ['proto/'] }) {
  const manifest = { inert: ['proto/'], gates: [{ name: 'codegen', run: GENERATE, ...gate }] };
  const files = { '.gitignore': 'gen/\n', 'proto/api': 'one', 'proto/old': '' };
  const repo = puppetRepo(t, { app: { needs: ['codegen'] }, other: {} }, { manifest, files });
  return setStep(repo, 'app', 'test', 'cat gen/old && ! grep -q incompatible gen/api').commit();
}

function generations(repo, script = 'bin/ci') {
  journal(repo);
  const { status } = repo.run(script);
  return [status, journal(repo).filter((line) => line === 'codegen').length];
}

t.test('an app can need a gate, whose outputs are kept like those of a build', async (t) => {
  const repo = generatedRepo(t);
  t.strictSame(generations(repo), [0, 1]);
  t.strictSame(generations(editApp(repo)), [0, 0]);
  const second = editApp(repo.worktree('second'));
  t.strictSame(generations(second, 'bin/changed'), [0, 0]);
  t.strictSame(filesIn(second, 'app/gen'), { api: 'one', old: '' });
  t.equal(repo.run('bin/snuff', ['graph', 'app']).stdout, 'app → codegen\ncodegen (gate)\n');
});

for (const [name, gate] of Object.entries({
  'with paths:': undefined,
  'without paths:': {},
  manual: { manual: true },
})) {
  t.test(`what a gate ${name} reads is an input of the app that needs it`, async (t) => {
    const repo = generatedRepo(t, gate);
    t.equal(repo.run('bin/ci').status, 0);
    for (const script of ['bin/changed', 'bin/ci']) {
      t.match(matrix(repo.write({ 'proto/api': 'incompatible' }).run(script)), { app: 'FAIL test', other: /^SKIP/ });
      repo.git('checkout', 'proto');
      repo.remove('proto/old');
      t.match(matrix(repo.run(script)), { app: 'FAIL test' }, 'the output of a deleted input is gone');
      repo.git('checkout', 'proto');
      t.match(matrix(repo.write({ 'proto/api': 'BAD' }).run(script)), { app: 'SKIP needs codegen', codegen: /^FAIL/ });
    }
  });
}

t.test('a gate that another needs is restored for it', async (t) => {
  const gates = [
    { name: 'codegen', run: GENERATE.replaceAll('app/gen', 'gen'), paths: ['proto/'] },
    { name: 'use', run: 'cat gen/api', needs: ['codegen'] },
  ];
  const repo = puppetRepo(t, { app: {} }, { manifest: { gates }, files: { '.gitignore': 'gen/\n', 'proto/api': '' } });
  t.strictSame(generations(repo), [0, 1]);
  repo.remove('gen');
  t.strictSame(generations(repo), [0, 0]);
});

t.test('two gates that write into one folder do not undo each other', async (t) => {
  const gates = [
    ...['js', 'css'].map((name) => ({ name, run: `mkdir -p out && cp src/${name} out`, paths: [`src/${name}`] })),
    { name: 'use', run: 'cmp src/js out/js && cmp src/css out/css', needs: ['js', 'css'] },
  ];
  const files = { '.gitignore': 'out/\n', 'src/js': '1', 'src/css': '1' };
  for (const jobs of ['-j1', '-j2']) {
    const repo = puppetRepo(t, { app: {} }, { manifest: { gates, inert: ['src/'] }, files });
    for (const edit of [{}, {}, { 'src/js': '2' }, { 'src/css': '2' }, { 'src/js': '1' }, {}]) {
      t.match(
        repo.write(edit).run('bin/ci', [jobs]),
        { status: 0, stdout: /PASS {2}use/ },
        `${jobs} ${JSON.stringify(edit)}`,
      );
    }
  }
});

t.test('a cycle through a gate, and an unknown name, are refused', async (t) => {
  const repo = generatedRepo(t, { needs: ['app'] });
  t.match(repo.run('bin/ci'), { status: 2, stderr: 'needs cycle: codegen → app → codegen' });
  setManifest(repo, { app: { needs: ['codgen'] } }, { gates: [{ name: 'codegen', run: 'true' }] });
  t.match(repo.run('bin/ci'), { status: 2, stderr: 'no app or gate is named "codgen". Did you mean "codegen"?' });
});

t.test('a gate that does not start leaves its outputs', async (t) => {
  const repo = generatedRepo(t, { paths: ['proto/'], outputs: ['app/gen'], when: 'test -z "$OFF"' });
  repo.run('bin/ci');
  t.equal(repo.run('bin/ci', ['--force'], { env: { OFF: '1' } }).status, 0);
  t.strictSame(filesIn(repo, 'app/gen'), { api: 'one', old: '' });
});
