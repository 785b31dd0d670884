import t from 'tap';
import { otherVersion } from '../support/toolchain.js';
import { adoptRunner, assertKeepsCoverage, assertRunsOnlyWhatChanged } from './runner-contract.js';
import { after, assertRuns, INSTALLS } from './support.js';

const vitest = (version, files) => ({
  packages: { vitest: version, '@vitest/coverage-v8': version },
  script: 'vitest run',
  head: `import { test } from 'vitest';
import fs from 'node:fs';
import cp from 'node:child_process';
import threads from 'node:worker_threads';`,
  load: (specifier) => `(await import(/* @vite-ignore */ ${specifier}))`,
  source: (text) => text.replace('exports.value', 'export const value'),
  files,
});
const newest = otherVersion('node-24', 'node');

t.test('Vitest 5', newest.options, async (t) => assertRunsOnlyWhatChanged(t, vitest('5'), newest.PATH));
t.test('coverage under Vitest 3', INSTALLS, async (t) => assertKeepsCoverage(t, vitest('3')));

t.test('what the main process of Vitest 4 reads counts for every file', INSTALLS, async (t) => {
  const config = (more) =>
    `import { name } from './name.mjs';\nexport default { test: { name, globalSetup: './start.mjs', ${more} } };\n`;
  const files = {
    'app/vitest.config.mjs': config(''),
    'app/name.mjs': "export const name = 'a';\n",
    'app/start.mjs': "import fs from 'node:fs';\nexport default () => void fs.readFileSync('src/plain.js');\n",
  };
  const repo = adoptRunner(t, vitest('4', files), { args: ['--coverage', 'off'] });
  const touch = (path) => after(repo, { [path]: `${repo.read(path)}\n` });
  const { ran: all } = after(repo, {});
  assertRuns(t, touch('app/data/one.json'), 'data', 'not what one test reads');
  assertRuns(t, touch('app/name.mjs'), all, "an import of the configuration's");
  assertRuns(t, touch('app/src/plain.js'), all, 'a read by the global set-up, of a file that a test loads too');
  after(repo, { 'app/vitest.config.mjs': config('isolate: false') });
  assertRuns(t, touch('app/data/one.json'), all, 'files that are not isolated run together');
  assertRuns(t, touch('lib/unused.js'), '', 'but not for a file that none reads');
});
