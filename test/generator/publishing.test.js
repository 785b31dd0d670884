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
    t.strictSame(packed(repo, dir), before);
    t.ok(before.includes('bin/cli.js'));
  });
}

t.test('a package that leaves bin/ out needs no ignore file', async (t) => {
  const { files } = report(makeRepo(t, published('cli', { files: ['dist'] })));
  t.strictSame(
    files.filter(({ path }) => path.endsWith('.npmignore')),
    [],
  );
});

t.test('where no ignore file helps, the plan names the setting', async (t) => {
  const crate = (dir, lines) => ({
    [`${dir}/Cargo.toml`]: `[package]\nname = "${dir}"\nversion = "1.0.0"\n${lines}\n`,
  });
  const gem = (dir, lines) => ({
    [`${dir}/Gemfile`]: 'gemspec\n',
    [`${dir}/${dir}.gemspec`]: `${lines}\n`,
    [`${dir}/lib/a.rb`]: '',
  });
  const repo = makeRepo(t, {
    ...crate('open', 'description = "A crate"'),
    ...crate('narrow', 'description = "A crate"\ninclude = ["src/**"]'),
    ...crate('closed', 'description = "A crate"\npublish = false'),
    ...gem('whole', 'spec.files = `git ls-files`.split'),
    ...gem('tidy', 'spec.files = `git ls-files`.split.reject { |f| f.start_with?("bin/") }'),
    ...gem('commands', 'spec.files = Dir["bin/*"]\nspec.executables = Dir["bin/*"].map { File.basename(_1) }'),
    'wheel/pyproject.toml':
      '[project]\nname = "wheel"\nclassifiers = ["Typing :: Typed"]\n[build-system]\nbuild-backend = "hatchling.build"\n',
    'wheel/wheel.py': '',
  });
  const { notes, apps } = report(repo.commit(), ['--dry-run']);
  t.match(notes, {
    length: 3,
    0: /open\/bin\/.*Cargo\.toml/,
    1: /wheel\/bin\/.*sdist/,
    2: /whole\/bin\/.*whole\.gemspec/,
  });
  t.equal(apps.find(({ dir }) => dir === 'commands').scripts, 'commands/_snuff');
});
