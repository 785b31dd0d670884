import t from 'tap';
import { makeRepo } from '../support/repo.js';
import { app, report, WRITE } from './projects.js';

function packed(repo, cwd) {
  const { stdout } = repo.run('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], { cwd });
  return JSON.parse(stdout)[0]
    .files.map(({ path }) => path)
    .sort();
}

const published = (dir, fields) => ({
  ...app(dir, { private: false, version: '1.0.0', ...fields }),
  [`${dir}/bin/cli.js`]: '#!/usr/bin/env node\n',
});

const CASES = {
  'a root package that lists bin': ['.', published('.', { files: ['bin', 'index.js'] })],
  'a root package that lists bin/**': ['.', published('.', { files: ['bin/**'] })],
  'a package that lists bin/*': ['cli', published('cli', { files: ['./bin/*'] })],
  'a package with no list': ['cli', { ...published('cli'), 'cli/bin/test': '#!/bin/sh\n' }],
  'a package whose bin/ has ignored files': [
    'cli',
    { ...published('cli', { files: ['bin'] }), 'cli/bin/.gitignore': 'key.pem\n', 'cli/bin/key.pem': '' },
  ],
  'a package whose bin/ is all commands': ['cli', published('cli', { directories: { bin: 'bin' } })],
};

for (const [name, [dir, files]] of Object.entries(CASES)) {
  t.test(`${name} publishes what it did before`, async (t) => {
    const repo = makeRepo(t, files);
    const before = packed(repo, dir);
    t.equal(repo.generate(WRITE).status, 0);
    t.same(packed(repo, dir), before);
    t.ok(before.includes('bin/cli.js'));
  });
}

t.test('a package that leaves bin/ out needs no ignore file', async (t) => {
  const { files } = report(makeRepo(t, published('cli', { files: ['dist'] })));
  t.same(
    files.filter(({ path }) => path.endsWith('.npmignore')),
    [],
  );
});
