import t from 'tap';
import { greenRepo, ranIn, setManifest, setStep } from '../support/puppets.js';
import { matrix } from '../support/repo.js';

const FILES = {
  'proto/a.proto': '1',
  'proto/deep/b.thrift': '1',
  'proto/[draft]/c.proto': '1',
  'tool/one': '#!/bin/sh\necho 1',
};

/** Whether the app and the gate each run again after a change, when both have the same keys. */
function bothWith(t, keys) {
  const gates = [{ name: 'g', run: 'true', ...(!keys.inputs && { paths: ['a/'] }), ...keys }];
  const repo = greenRepo(t, { a: keys }, { files: FILES, manifest: { gates } });
  return (edits, env) => {
    const rows = matrix(repo.write(edits).run('bin/ci', ['--all'], { env }));
    return [rows.a, rows.g].map((row) => row === 'PASS');
  };
}

for (const keys of [
  { paths: ['proto/**/*.{proto,thrift,avro}', '!proto/[draft]/'] },
  { paths: ['/proto/', '!/proto/[draft]/**'] },
  { inputs: ['proto/**/*.{proto,thrift,avro}', '!/proto/\\[draft\\]/'] },
]) {
  t.test(`${JSON.stringify(keys)} means the same for an app and a gate`, async (t) => {
    const runsAfter = bothWith(t, keys);
    t.strictSame(runsAfter({ 'proto/deep/b.thrift': '2' }), [true, true]);
    t.strictSame(runsAfter({ 'proto/[draft]/c.proto': '2', 'notes/x.txt': '' }), [false, false]);
  });
}

t.test('a list under env: names variables that count', async (t) => {
  const runsAfter = bothWith(t, { env: ['REGION'] });
  t.strictSame(runsAfter({}, { OTHER: 'eu' }), [false, false]);
  t.strictSame(runsAfter({}, { REGION: 'eu' }), [true, true]);
});

t.test('a map under env: sets variables for an app', async (t) => {
  const repo = greenRepo(t, { a: { env: { PORT: 3000 } } });
  setStep(repo, 'a', 'test', '[ "$PORT" = 3000 ]');
  t.strictSame(ranIn(repo, [], { env: { PORT: '1' } }), ['a']);
  t.equal(matrix(setManifest(repo, { a: { env: { PORT: 3001 } } }).run('bin/ci')).a, 'FAIL test');
});

for (const key of ['requires', 'tools']) {
  t.test(`${key}: names programs for an app and a gate`, async (t) => {
    const repo = greenRepo(t, { a: {} });
    const program = (version) => repo.write({ [`${repo.outside}/bin/one`]: `#!/bin/sh\necho ${version}\n` });
    repo.env.PATH = `${repo.outside}/bin:${repo.env.PATH}`;
    setManifest(
      repo,
      { a: { [key]: ['one'] } },
      { gates: [{ name: 'g', run: 'true', paths: ['a/'], [key]: ['one'] }] },
    );
    const rows = () => matrix(repo.run('bin/ci', ['--all']));
    t.match(rows(), { g: 'FAIL missing: one' });
    program(1).run('bin/ci');
    t.strictSame(rows(), { a: 'SKIP unchanged', g: 'SKIP unchanged' });
    program(22);
    t.strictSame(rows(), { a: 'PASS', g: 'PASS' });
  });
}
