import t from 'tap';
import { otherVersion } from '../support/toolchain.js';
import { assertKeepsCoverage, assertRunsOnlyWhatChanged, REQUIRES } from './runner-contract.js';
import { adoptWorkspace, after, assertRuns, INSTALLS } from './support.js';

const NODE_TEST = {
  script: 'node --test',
  head: `const { test } = require('node:test');\n${REQUIRES}`,
  load: (specifier) => `require(${specifier})`,
};

for (const version of ['node-20', 'node-26']) {
  const { PATH, options } = otherVersion(version, 'node');
  t.test(`only the test files that changed run, on ${version}`, options, async (t) =>
    assertRunsOnlyWhatChanged(t, NODE_TEST, PATH),
  );
}

t.test('coverage under c8', INSTALLS, async (t) => assertKeepsCoverage(t, { ...NODE_TEST, packages: { c8: '10' } }));

t.test('coverage is measured only where the threshold could be missed', INSTALLS, async (t) => {
  const files = (journal) => ({
    'app/package.json': { name: 'app', scripts: { test: 'node --test' } },
    'app/src/a.js': 'exports.a = () => {\n  return 1;\n};\n',
    'app/a.test.js': `require('./src/a');
require('node:fs').appendFileSync(${JSON.stringify(journal)}, process.env.NODE_V8_COVERAGE ? 'measured' : 'plain');`,
  });
  const repo = adoptWorkspace(t, { c8: '10' }, files);
  const base = repo.git('rev-parse', 'HEAD');
  const body = (text) => ({ 'app/src/a.js': `exports.a = () => {\n  ${text}\n};\n` });
  assertRuns(t, after(repo, body('return 2;')), 'plain', 'an edit in place');
  t.equal(repo.run('bin/snuff', ['status']).status, 0);
  repo.commit();
  t.equal(repo.run('bin/snuff', ['status', '--since', base]).status, 0, 'the pass holds for a push too');
  assertRuns(t, after(repo, {}, 'ci', ['--since', base]), '', 'which runs nothing');
  assertRuns(t, after(repo, body('console.log("new");\n  return 2;')), 'measured', 'an added line', 1);
  repo.commit();
  assertRuns(t, after(repo, body('console.log("new");\n  return 3;')), 'plain', 'committed, it is old');
  assertRuns(t, after(repo, {}, 'ci', ['--since', base]), 'measured', 'but not to a push', 1);
});

t.test('a file that a flag names, and a helper that shadows another', INSTALLS, async (t) => {
  const files = () => ({
    'app/package.json': { name: 'app', scripts: { test: 'node --env-file=test/variables --test test/a.test.js' } },
    'app/test/variables': 'SIZE=1\n',
    'app/test/helper/index.js': 'module.exports = "1";\n',
    'app/test/a.test.js': "require('node:assert').equal(process.env.SIZE, require('./helper'));\n",
  });
  const repo = adoptWorkspace(t, {}, files, { args: ['--coverage', 'off'] });
  t.equal(after(repo, {}).status, 0);
  t.equal(after(repo, { 'app/test/variables': 'SIZE=2\n' }).status, 1);
  t.equal(after(repo, { 'app/test/variables': 'SIZE=1\n', 'app/test/helper.js': 'module.exports = "2";\n' }).status, 1);
});
