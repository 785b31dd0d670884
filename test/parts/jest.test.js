import t from 'tap';
import { assertKeepsCoverage, assertRunsOnlyWhatChanged, REQUIRES } from './runner-contract.js';
import { INSTALLS } from './support.js';

const jest = (version, script) => ({
  packages: { jest: version },
  script,
  head: REQUIRES,
  load: (specifier) => `require(${specifier})`,
});

t.test('Jest 30, in workers and with options of its own for Node', INSTALLS, async (t) =>
  assertRunsOnlyWhatChanged(t, jest('30', 'NODE_OPTIONS=--no-deprecation jest --maxWorkers=2')),
);
t.test('coverage under Jest 29', INSTALLS, async (t) => assertKeepsCoverage(t, jest('29', 'jest --runInBand')));
