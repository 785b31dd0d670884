import t from 'tap';
import { parse } from 'yaml';
import { matrix } from '../support/repo.js';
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
