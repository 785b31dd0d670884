import t from 'tap';
import { makeRepo } from '../support/repo.js';
import { assertRefuses, report, WRITE } from './projects.js';

const MODULE = { 'api/go.mod': 'module api\n' };
const STEP = 'bin/_lib/step.sh';
const libraryOf = ({ files }) =>
  Object.fromEntries(files.filter(({ path }) => path.startsWith('bin/_lib/')).map((it) => [it.path, it.status]));

t.test('the library is written, checked, kept once edited, and removed', async (t) => {
  const repo = makeRepo(t, { ...MODULE, '.gitignore': '_*\n', 'bin/_lib/mine.sh': 'mine\n' });
  t.strictSame(
    libraryOf(report(repo)),
    {
      'bin/_lib/findings.sh': 'create',
      'bin/_lib/go-reads.awk': 'create',
      'bin/_lib/go.sh': 'create',
      'bin/_lib/packages.sh': 'create',
      'bin/_lib/rewrite.sh': 'create',
      [STEP]: 'create',
    },
    'only what the stacks need',
  );
  t.match(repo.commit().git('show', '--', STEP), /^\+each_file\(\)/m, 'it is committed, and shows in diffs');
  t.match(repo.git('check-attr', 'eol', 'linguist-generated', '--', STEP), /eol: lf\n.*generated: unspecified/);
  t.equal(repo.generate(['--check']).status, 0);

  repo.remove(STEP);
  t.equal(repo.generate(['--check']).status, 1);
  t.match(libraryOf(report(repo)), { [STEP]: 'create' });

  const edited = `${repo.read(STEP)}mine() { :; }\n`;
  t.match(libraryOf(report(repo.write({ [STEP]: edited }))), { [STEP]: 'conflict' });
  repo.generate(['--remove', '--yes']);
  t.strictSame([repo.has('bin/_lib/go.sh'), repo.read(STEP), repo.read('bin/_lib/mine.sh')], [false, edited, 'mine\n']);
});

t.test('a library file that no stack needs any more is removed', async (t) => {
  const repo = makeRepo(t, { ...MODULE, 'cli/Cargo.toml': '[package]\nname = "cli"\n' });
  repo.generate(WRITE);
  repo.remove('api');
  t.match(libraryOf(report(repo)), { 'bin/_lib/go.sh': 'remove' });
});

t.test("the repo's own file under one of our names is neither replaced nor read", async (t) => {
  assertRefuses(t, makeRepo(t, { ...MODULE, [STEP]: 'theirs\n' }), WRITE, /step\.sh is not ours.*--force/);
});
