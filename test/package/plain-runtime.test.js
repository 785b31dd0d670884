import { readdirSync } from 'node:fs';
import t from 'tap';
import { VERSION } from '../../scripts/version.js';
import { app, WRITE } from '../generator/projects.js';
import { makeRepo } from '../support/repo.js';

const repo = makeRepo(t, app('web'));
repo.generate(WRITE);

t.test('each file names the version, and none unpacks or evaluates a string', async (t) => {
  for (const name of readdirSync(repo.path('bin/_runtime'))) {
    const text = repo.read(`bin/_runtime/${name}`);
    t.match(text.slice(0, 80), `create-snuff-bins ${VERSION}.`, name);
    t.equal(/Decompress|(gunzip|inflate)Sync|\bFunction\(|\beval\(/.exec(text)?.[0], undefined, name);
  }
});

t.test('every command has --version', async (t) => {
  const expected = { status: 0, stdout: new RegExp(`^${VERSION}\n$`) };
  for (const script of ['bin/snuff', 'bin/_dispatch', 'bin/ci', 'bin/changed', 'bin/test', 'web/bin/ci'])
    t.match(repo.run(script, ['--version']), expected, script);
  t.match(repo.snuff(['--version']), expected);
  t.match(repo.generate(['--version']), expected);
});

t.test('a diff shows the launcher and folds compiled code', async (t) => {
  repo.git('add', '-A');
  t.match(repo.git('diff', '--cached', '--', 'bin/_runtime/launch'), /^\+exec node/m);
  t.match(repo.git('check-attr', 'linguist-generated', 'bin/_runtime/launch'), /: unset$/);
  t.match(repo.git('diff', '--cached', '--', 'bin/_runtime/core'), /^Binary files/m);
});
