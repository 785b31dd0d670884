import t from 'tap';
import { parse } from 'yaml';
import { INSTALLS } from '../stacks/javascript/support.js';
import { matrix } from '../support/repo.js';
import { withEdits } from '../support/stack-contract.js';
import { needs } from '../support/toolchain.js';
import { ci, committedRepo } from './support.js';

const TOOLS = needs('shellcheck', 'make');
const [SOUND, BROKEN] = ['#!/bin/sh\necho "$1"\n', '#!/bin/sh\necho $1\n'];
const ADOPT = ['--yes', '--no-install', '--no-new-tools'];

function adopted(t, files) {
  const repo = committedRepo(t, { 'ops/run.sh': SOUND, ...files });
  const { status, stdout, output } = repo.generate(ADOPT);
  if (status !== 0) throw new Error(output);
  return Object.assign(repo, { printed: stdout });
}

t.test("a check of CI's is a gate, and what is not known to be harmless never runs", TOOLS, async (t) => {
  const repo = adopted(t, {
    Makefile: 'lint:\n\tshellcheck ops/*.sh\nreset:\n\t./reset-db\n',
    'reset-db': '#!/usr/bin/env node\nrequire("fs").writeFileSync("was-reset", "");\n',
    'notes.txt': 'committed',
    ...ci({ lint: ['make lint'], clean: ['make reset', 'git clean -fdx', 'git checkout .'] }),
  });
  t.match(repo.printed, /The repo's own checks\n {2}\.github\/workflows\/ci\.yml\n {4}make lint +→ gate lint\n/);
  t.match(
    repo.printed,
    /Not checked\n.*\n {4}make reset +→ \.\/reset-db: it is not known to be harmless\n {4}git clean -fdx /,
  );
  repo.write({ 'notes.txt': 'edited', 'draft.txt': 'mine' });
  t.match(matrix(repo.run('bin/ci')), { lint: 'PASS' });
  t.strictSame([repo.has('was-reset'), repo.read('notes.txt'), repo.read('draft.txt')], [false, 'edited', 'mine']);
  t.match(matrix(repo.run('bin/ci')).lint, /^SKIP/);
  t.match(matrix(repo.write({ 'ops/run.sh': BROKEN }).run('bin/ci')).lint, /^FAIL/);
});

t.test('a generator before git diff --exit-code must rewrite nothing', needs('go'), async (t) => {
  const repo = adopted(t, {
    'go/go.mod': 'module example.invalid/shop\n\ngo 1.20\n',
    'go/shop.go': 'package shop\n\n//go:generate cp in.txt out.txt\n',
    'go/in.txt': 'one',
    'go/out.txt': 'one',
    ...ci({ generated: ['cd go && go generate ./...', 'git diff --exit-code'] }),
  });
  t.match(matrix(repo.run('bin/ci')), { 'go-go-generate': 'PASS' }, 'though the tree has new files');
  t.match(matrix(repo.write({ 'go/in.txt': 'two' }).run('bin/ci'))['go-go-generate'], /^FAIL/);
});

t.test('a script outside every app that lint-staged checked is refused at commit', TOOLS, async (t) => {
  const repo = committedRepo(t, { '.lintstagedrc.json': { '*.sh': 'shellcheck' }, 'old.sh': BROKEN });
  t.equal(repo.generate([...ADOPT, '--git-hooks']).status, 0);
  repo.write({ 'ops/new one.sh': SOUND }).commit('The old script is not judged');
  repo.write({ 'ops/new one.sh': BROKEN });
  t.match(repo.run('git', ['commit', '-am', 'Break it']), { status: 1, output: /SC2086/ });
});

t.test('--check and doctor notice when CI gains a check, and only then', TOOLS, async (t) => {
  const steps = ['shellcheck ops/run.sh', './verify-links'];
  const repo = adopted(t, ci({ lint: steps })).commit();
  const check = () => repo.generate(['--check', '--no-install']);
  // One has the generator beside it, and the other has only the committed runtime.
  const doctors = () => [repo.snuff(['doctor']), repo.run('bin/snuff', ['doctor'])].map(({ stdout }) => stdout);
  t.equal(check().status, 0);
  t.strictSame(doctors(), ['', '']);
  t.equal(repo.write(ci({ lint: ['echo hello', 'npm ci', ...steps] })) && check().status, 0);

  for (const gained of ['shellcheck -x ops/more.sh', './verify-spelling']) {
    steps.push(gained);
    repo.write(ci({ lint: steps }));
    t.match(check(), { status: 1, stdout: `New since snuff.yaml was written\n  ${gained}\n` });
    for (const said of doctors()) t.match(said, gained);
    t.equal(repo.generate(ADOPT).status, 0);
    t.equal(check().status, 0);
    t.strictSame(doctors(), ['', '']);
  }
});

t.test('a gate that the user has edited or turned down stays so', TOOLS, async (t) => {
  const repo = adopted(t, ci({ one: ['shellcheck ops/run.sh'], two: ['shellcheck -s bash ops/run.sh'] }));
  const manifest = parse(repo.read('snuff.yaml'));
  const [edited, declined] = manifest.gates;
  const gates = [{ ...edited, name: 'shell', run: `${edited.run} --color=never` }];
  repo.write({ 'snuff.yaml': { ...manifest, gates, notChecked: [declined.run] } });
  t.match(repo.generate(['--check', '--no-install']), {
    status: 0,
    stdout: /-s bash ops\/run\.sh +→ snuff\.yaml lists it under notChecked/,
  });
});

t.test("the repo's text stays text in the manifest", TOOLS, async (t) => {
  const name = "it's: a #script.sh";
  const repo = adopted(t, { [name]: SOUND, ...ci({ lint: [`shellcheck "${name}"`, './odd "a: b" \'#c\''] }) });
  t.strictSame(parse(repo.read('snuff.yaml')).notChecked, ['./odd "a: b" \'#c\'']);
  t.match(matrix(repo.run('bin/ci')), { shellcheck: 'PASS' });
  t.match(matrix(repo.write({ [name]: BROKEN }).run('bin/ci')).shellcheck, /^FAIL/);
});

t.test("a root build that makes the members' entry files runs before their steps", INSTALLS, async (t) => {
  const member = (name, more) => ({ name, type: 'module', exports: './dist/index.js', ...more });
  const repo = committedRepo(t, {
    '.gitignore': 'dist/\nnode_modules/\n',
    'package.json': {
      workspaces: ['p/*'],
      scripts: { build: 'esbuild p/lib/index.js --outdir=p/lib/dist' },
      devDependencies: { esbuild: '0' },
    },
    'p/lib/package.json': member('lib'),
    'p/lib/index.js': 'export const one = 1;\n',
    'p/web/package.json': { name: 'web', type: 'module', scripts: { test: 'node --test' }, dependencies: { lib: '*' } },
    'p/web/a.test.js': "import { one } from 'lib';\nif (one !== 1) throw new Error('not one');\n",
    ...ci({
      build: ['npm run build'],
      test: { needs: 'build', steps: [{ uses: 'actions/download-artifact@v4' }, 'npm test -w web'] },
    }),
  });
  repo.generate(['--yes', '--no-new-tools']);
  t.match(matrix(repo.run('bin/ci')), { build: 'PASS', 'p/web': 'PASS' });
  repo.commit().write({ 'p/lib/index.js': 'export const one = 2;\n' });
  t.match(repo.run('bin/ci'), { status: 1, stdout: /not one/ });
});

t.test('a check in plain shell is a gate too', needs('make', 'shellcheck'), async (t) => {
  const repo = committedRepo(t, {
    LICENSE: 'MIT\n',
    'a.sh': '#!/bin/sh\n',
    'no-fixme.sh': 'if grep -q FIXME app/index.js; then exit 1; fi\n',
    Makefile: 'lint:\n\tshellcheck a.sh\ntodo:\n\tshellcheck a.sh\n\t! grep -n TODO app/index.js\n',
    ...ci({
      plain: ['test -f LICENSE', 'sh no-fixme.sh', 'test -d out || mkdir out', 'make lint', 'make todo'],
      built: ['./build', 'test -f out/app'],
    }),
  });
  const { stdout } = repo.generate(['--yes', '--no-new-tools']);
  t.match(stdout, /test -f out\/app +→ it may read what \.\/build leaves/);
  t.notMatch(stdout, 'mkdir');
  t.equal(repo.commit().run('bin/ci').status, 0);
  for (const edits of [{ LICENSE: null }, { 'app/index.js': '// FIXME\n' }, { 'app/index.js': '// TODO\n' }])
    t.equal(withEdits(repo, edits, () => repo.run('bin/ci')).status, 1, JSON.stringify(edits));
});

t.test("pre-commit's shell files include a script with no extension", needs('shellcheck'), async (t) => {
  const hooks = [{ id: 'sc', name: 'sc', entry: 'shellcheck', language: 'system', types: ['shell'] }];
  const config = JSON.stringify({ repos: [{ repo: 'local', hooks }] });
  const repo = committedRepo(t, { '.pre-commit-config.yaml': config, 'scripts/tool': '#!/bin/sh\n' });
  repo.generate(['--yes', '--no-new-tools']);
  repo.commit().write({ 'scripts/tool': '#!/bin/sh\necho $1\n', 'scripts/more': '#!/bin/sh\n' });
  t.match(matrix(repo.run('bin/ci')), { shellcheck: /^FAIL/ });
  t.equal(repo.generate(['--check']).status, 0, 'and a new one adds no second gate');
});
