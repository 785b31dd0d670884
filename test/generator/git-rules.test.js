import { readFileSync, writeFileSync } from 'node:fs';
import t from 'tap';
import { makeRepo } from '../support/repo.js';
import { app, report, WRITE } from './projects.js';

const JUNK = ['bin/compiled', 'web/bin/compiled', 'web/build/out', 'other/bin/ci'];

const HIDING = [
  { '.gitignore': 'bin/\n' },
  { '.gitignore': 'bin' },
  { '.gitignore': '/bin/*\n**/bin/**\n' },
  { '.gitignore': 'build\ntest\nmain\n_*\n*.yaml\n' },
  { '.gitignore': '[Bb]in/\r\n', 'web/.gitignore': 'build\nlint\n' },
  { 'bin/.gitignore': '*\n!.gitignore\n', 'web/bin/.gitignore': '*\n!.gitignore\n' },
  { '.gitignore': '.*\n!.gitignore\n' },
  { '.git/info/exclude': 'bin/\n' },
];

for (const rules of HIDING) {
  t.test(`every file reaches a clone despite ${JSON.stringify(rules)}`, async (t) => {
    const repo = makeRepo(t, { ...app('.'), ...app('web'), ...rules }).commit();
    repo.write(Object.fromEntries(JUNK.map((path) => [path, ''])));
    const ignoredJunk = () => repo.run('git', ['check-ignore', ...JUNK]).stdout;
    const before = ignoredJunk();
    const { files } = report(repo);
    const clone = repo.commit().clone('clone');
    t.strictSame(
      files.filter(({ path }) => !clone.has(path)),
      [],
    );
    t.equal(ignoredJunk(), before, 'what was ignored stays ignored');
    t.equal(repo.generate(['--check']).status, 0);
  });
}

t.test('a .gitignore that is not UTF-8 keeps its bytes', async (t) => {
  const repo = makeRepo(t, app('web'));
  const bytes = Buffer.from('# café\nbin/\n', 'latin1');
  writeFileSync(repo.path('.gitignore'), bytes);
  repo.generate(WRITE);
  t.strictSame(readFileSync(repo.path('.gitignore')).subarray(0, bytes.length), bytes);
});

t.test('what the steps leave behind is ignored, once', async (t) => {
  const repo = makeRepo(t, { ...app('web'), ...app('api') });
  repo.generate(WRITE);
  t.equal(repo.run('git', ['check-ignore', 'web/node_modules/x', 'api/node_modules/x']).stdout.split('\n').length, 3);
  t.equal(repo.read('.gitignore').match(/node_modules/g).length, 1);

  const ignoring = makeRepo(t, { ...app('web'), '.gitignore': '**/node_modules\n' });
  ignoring.generate(WRITE);
  t.equal(ignoring.read('.gitignore').match(/node_modules/g).length, 1);
});

t.test('a checkout that converts line ends leaves ours alone', async (t) => {
  const crlf = '* text eol=crlf\n';
  const repo = makeRepo(t, {
    ...app('.'),
    ...app('web'),
    ...app('api'),
    '.gitattributes': crlf,
    'api/.gitattributes': crlf,
  });
  const ours = report(repo).files.filter(({ path }) => path.includes('bin/'));
  const clone = repo.commit().clone('clone');
  t.match(clone.read('web/index.js'), /\r\n/);
  t.strictSame(
    ours.filter(({ path }) => clone.read(path).includes('\r')),
    [],
  );
  t.match(clone.git('check-attr', 'linguist-generated', 'bin/_runtime/main'), /: set$/);
  t.equal(clone.generate(['--check']).status, 0);
});

t.test('a repo that does not track the executable bit is told how to stage the scripts', async (t) => {
  const repo = makeRepo(t, app('web'));
  repo.git('config', 'core.fileMode', 'false');
  t.match(repo.generate(WRITE).stdout, /git add --chmod=\+x/);
});
