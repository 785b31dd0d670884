import { cpSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { makeRepo, PROJECT } from '../support/repo.js';
import { app, tree } from './projects.js';

function example(t, name) {
  const repo = makeRepo(t);
  cpSync(join(PROJECT, 'examples', name), repo.root, { recursive: true });
  return repo;
}

/** The plan, and every file that the run wrote. The runtime and the library are copies, and checksums are noise. */
function assertProject(t, repo, ...flags) {
  const before = tree(repo.commit());
  const { status, stdout, stderr } = repo.generate(['--yes', '--no-install', ...flags]);
  t.strictSame({ status, stderr }, { status: 0, stderr: '' });
  t.matchSnapshot(stdout.replace(/_runtime\/\{.*\}/, '_runtime/*'), 'plan');
  const written = Object.entries(tree(repo))
    .filter(([path, text]) => text !== before[path] && !path.endsWith('/') && !/^bin\/_(?:runtime|lib)\//.test(path))
    .sort(([left], [right]) => (left < right ? -1 : 1))
    .map(([path, text]) => `==> ${path}\n${text.replace(/(by create-snuff-bins) \(.*?\)/g, '$1')}`);
  t.matchSnapshot(written.join('\n'), 'files');
}

t.test('an npm workspace, with no new tools', async (t) => assertProject(t, example(t, 'shop'), '--no-new-tools'));

t.test('four languages', async (t) => assertProject(t, example(t, 'polyglot')));

t.test('two stacks at the root, which has a bin/ci and ignores bin/', async (t) => {
  const repo = makeRepo(t, {
    ...app('.', { private: false, version: '1.0.0' }),
    'Cargo.toml': '[package]\nname = "native"\nversion = "1.0.0"\n',
    'src/lib.rs': '',
    'bin/ci': '#!/bin/sh\n',
    '.gitignore': 'bin/\n',
  });
  assertProject(t, repo, '--no-new-tools');
});
