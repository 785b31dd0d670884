import t from 'tap';
import { otherVersion } from '../support/toolchain.js';
import { assertKeepsCoverage, assertRunsOnlyWhatChanged, REQUIRES } from './runner-contract.js';
import { INSTALLS } from './support.js';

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
