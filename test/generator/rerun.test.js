import { chmodSync, lstatSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import t from 'tap';
import { makeRepo } from '../support/repo.js';
import { app, report, tree, WRITE } from './projects.js';

function adopted(t, files = app('web')) {
  const repo = makeRepo(t, files);
  repo.generate(WRITE);
  return repo.commit();
}

const edit = (repo, path) => repo.write({ [path]: `${repo.read(path)}echo mine\n` });
const switchToPnpm = (repo) => repo.write({ 'web/pnpm-lock.yaml': '' });

t.test('--dry-run and --check write nothing, and a second run changes nothing', async (t) => {
  const repo = makeRepo(t, { ...app('web'), ...app('.'), '.gitignore': 'bin/\n' });
  const before = tree(repo);
  t.equal(repo.generate(['--dry-run', '--yes']).status, 0);
  t.equal(repo.generate(['--check', '--yes']).status, 1);
  t.strictSame(tree(repo), before);
  const planned = report(repo, [...WRITE, '--dry-run']).files;
  t.strictSame(report(repo).files, planned, 'a run does what the dry run showed');

  const written = tree(repo);
  for (const again of [repo, repo.commit(), repo.clone('clone')]) {
    const { status, files } = report(again, ['--check']);
    t.strictSame([status, files.filter((file) => file.status !== 'identical')], [0, []]);
  }
  repo.generate(['--yes']);
  t.strictSame(tree(repo), written, '--no-new-tools is remembered');
});

t.test('our own unedited files are brought up to date', async (t) => {
  const repo = adopted(t);
  const build = repo.read('web/bin/build');
  repo.write({ 'web/bin/build': build.replaceAll('\n', '\r\n'), 'bin/_runtime/main': '', 'bin/_runtime/old': '' });
  repo.write({ 'bin/_runtime/notes.md': 'mine' }).remove('web/bin/test');
  chmodSync(repo.path('bin/ci'), 0o644);
  const changed = report(repo).files.filter(({ status }) => status !== 'identical');
  t.strictSame(Object.fromEntries(changed.map(({ path, status }) => [path, status])), {
    'bin/ci': 'update',
    'web/bin/build': 'update',
    'web/bin/test': 'create',
    'bin/_runtime/main': 'update',
    'bin/_runtime/old': 'remove',
  });
  t.equal(repo.git('status', '--porcelain'), '?? bin/_runtime/notes.md');
  t.equal(report(switchToPnpm(repo)).file('web/bin/lint').status, 'update', 'and follow the project');
});

t.test('an edited script survives, and the plan shows what its template changed', async (t) => {
  const repo = edit(adopted(t), 'web/bin/lint').commit().commit();
  const edited = repo.read('web/bin/lint');
  t.match(report(repo).file('web/bin/lint'), { status: 'conflict', why: /has not changed/, diff: undefined });
  t.equal(repo.generate(['--check']).status, 0, 'an edit is no pending change');

  const { diff } = report(switchToPnpm(repo)).file('web/bin/lint');
  t.match(diff, /^\+package_script lint --manager=pnpm/m);
  t.notMatch(diff, /mine/, 'their edit is not part of the diff');
  t.match(repo.generate(WRITE).stdout, /conflict +web\/bin\/lint.*\n( +.*\n)* +\+.*--manager=pnpm/);
  t.equal(repo.read('web/bin/lint'), edited);
});

t.test('a script that was edited before its first commit is compared with the new template', async (t) => {
  const repo = makeRepo(t, app('web'));
  repo.generate(WRITE);
  t.match(report(switchToPnpm(edit(repo, 'web/bin/lint'))).file('web/bin/lint').diff, /^-echo mine$/m);
});

t.test('--force replaces edited and foreign scripts, and keeps them where git does not look', async (t) => {
  const repo = makeRepo(t, { ...app('web'), 'bin/ci': '#!/bin/sh\necho theirs\n', 'bin/test/unit.sh': 'true\n' });
  symlinkSync('../web/index.js', repo.path('bin/lint'));
  repo.generate(WRITE);
  const edited = edit(repo, 'web/bin/lint').read('web/bin/lint');
  const { backup, file } = report(repo, [...WRITE, '--force']);
  t.equal(repo.read(`${backup}/web/bin/lint`), edited);
  t.equal(repo.read(`${backup}/bin/ci`), '#!/bin/sh\necho theirs\n');
  t.ok(lstatSync(repo.path(`${backup}/bin/lint`)).isSymbolicLink());
  t.equal(repo.read('web/index.js'), 'module.exports = 1;\n', 'nothing is written through a link');
  t.notMatch(repo.read('web/bin/lint') + repo.read('bin/ci'), /mine|theirs/);
  t.equal(file('bin/test').status, 'conflict', 'a folder is never replaced');
  t.notMatch(repo.git('status', '--porcelain'), /\.snuff/);
});

t.test('a linked runtime is left alone', async (t) => {
  const repo = makeRepo(t, { ...app('web'), 'dist/runtime/main': 'mine' });
  mkdirSync(repo.path('bin'));
  symlinkSync('../dist/runtime', repo.path('bin/_runtime'));
  for (const args of [WRITE, ['--remove', '--yes']]) {
    t.equal(repo.generate(args).status, 0);
    t.strictSame([readdirSync(repo.path('bin/_runtime')), repo.read('bin/_runtime/main')], [['main'], 'mine']);
  }
});

t.test('--remove gives back the repo as it was', async (t) => {
  const repo = makeRepo(t, {
    ...app('web', { private: false, version: '1.0.0' }),
    ...app('.'),
    'bin/ci': '#!/bin/sh\n',
    '.gitignore': 'build\r\n*.log\r\n',
    '.gitattributes': '*.png binary\n',
  });
  repo.write(app('later')).git('add', '-A');
  const before = tree(repo);
  repo.remove('later');
  repo.generate(WRITE);
  repo.write(app('later')).generate(WRITE);
  t.equal(repo.generate(['--remove', '--check']).status, 1);
  t.equal(repo.generate(['--remove', '--yes']).status, 0);
  t.strictSame(tree(repo), before);
  t.match(repo.generate(['--remove']), { status: 0, stdout: /Nothing to remove/ });
});

t.test('--remove keeps every edit', async (t) => {
  const repo = edit(adopted(t), 'web/bin/lint');
  const attributes = repo.read('.gitattributes').replace('eol=lf', 'eol=lf mine');
  repo.write({ 'snuff.yaml': `${repo.read('snuff.yaml')}broken: [\n`, '.gitattributes': attributes });
  repo.write({ '.gitignore': `${repo.read('.gitignore')}secret.txt\n` });
  t.equal(repo.generate(['--remove', '--yes']).status, 0);
  t.strictSame(readdirSync(repo.path('web/bin')), ['lint']);
  t.strictSame([repo.has('bin'), repo.has('snuff.yaml')], [false, true]);
  t.strictSame([repo.read('.gitignore'), repo.read('.gitattributes')], ['secret.txt\n', attributes]);
});
