import t from 'tap';
import { REQUIRES } from './runner-contract.js';
import { adoptWorkspace, after, assertRuns, INSTALLS } from './support.js';

const RUNNERS = {
  Vitest: {
    packages: { vitest: '4' },
    script: 'vitest run',
    head: "import { test } from 'vitest';\nimport fs from 'node:fs';\nimport cp from 'node:child_process';",
    load: (specifier) => `(await import(/* @vite-ignore */ ${specifier}))`,
  },
  Jest: { packages: { jest: '30' }, script: 'jest -i', head: REQUIRES, load: (specifier) => `require(${specifier})` },
  'node --test': {
    script: 'node --test',
    head: `const { test } = require('node:test');\n${REQUIRES}`,
    load: (specifier) => `(await import(${specifier})).default`,
  },
};

/** Before version 2, escape-goat has no `htmlEscape`. No runner depends on it. */
function filesFor({ script, head, load }, journal) {
  const test = (name, body) => ({
    [`app/${name}.test.js`]: `${head}
test('${name}', async () => {
  fs.appendFileSync(${JSON.stringify(journal)}, '${name}\\n');
  ${body}
});\n`,
  });
  const dependencies = { 'escape-goat': '2.1.1' };
  return {
    'lib/package.json': { name: 'lib', version: '1.0.0', dependencies },
    'lib/index.js': "exports.htmlEscape = require('escape-goat').htmlEscape;\n",
    'app/package.json': {
      name: 'app',
      version: '1.0.0',
      scripts: { test: script },
      dependencies: { ...dependencies, lib: '*' },
    },
    'app/child.cjs': "require('escape-' + 'goat').htmlEscape('<');\n",
    ...test('plain', ''),
    ...test('direct', `${load("'escape-goat'")}.htmlEscape('<');`),
    ...test('computed', `${load("['escape', 'goat'].join('-')")}.htmlEscape('<');`),
    ...test('lib', `${load("'lib'")}.htmlEscape('<');`),
    ...test('child', "cp.execFileSync(process.execPath, ['child.cjs']);"),
    ...test('reader', "fs.readFileSync(['pack', 'age.js', 'on'].join(''));"),
  };
}

const manifests = (repo, pattern, replacement) =>
  Object.fromEntries(
    ['app/package.json', 'lib/package.json'].map((path) => [path, repo.read(path).replace(pattern, replacement)]),
  );

function changed(repo, edits) {
  repo.write(edits);
  repo.run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline']);
  return after(repo, {});
}

for (const [name, runner] of Object.entries(RUNNERS)) {
  t.test(`${name}: a release or an upgrade runs the tests that it can reach`, INSTALLS, async (t) => {
    const files = (journal) => filesFor(runner, journal);
    const repo = adoptWorkspace(t, runner.packages, files, { args: ['--coverage', 'off'] });
    const release = (version) => changed(repo, manifests(repo, /(?<="version": ?")[^"]+/, version));
    const upgrade = (version) => changed(repo, manifests(repo, /(?<="escape-goat": ?")[^"]+/, version));
    const [users, all] = ['child computed direct lib reader', 'child computed direct lib plain reader'];
    assertRuns(t, after(repo, {}), all, 'at first, all');
    assertRuns(t, release('1.1.0'), 'reader', 'a release runs the test that reads the manifest');
    assertRuns(t, upgrade('3.0.0'), users, 'an upgrade runs those that load the package');
    assertRuns(t, upgrade('1.3.0'), users, 'which fail if it breaks them', 1);
    assertRuns(t, upgrade('3.0.0'), '', 'the passes from before that still hold');
    assertRuns(t, changed(repo, manifests(repo, '"name"', '"sideEffects": false, "name"')), all, 'any other field');
    after(repo, { 'app/about.js': 'exports.version = process.env.npm_package_version;\n' });
    assertRuns(t, release('1.2.0'), all, 'where code names the version, it counts for every test');
  });
}
