import t from 'tap';
import { assertKeepsCoverage, assertRunsOnlyWhatChanged, REQUIRES } from './runner-contract.js';
import { adoptWorkspace, after, INSTALLS } from './support.js';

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

t.test('each test file that uses a native addon depends on everything', INSTALLS, async (t) => {
  const square = (size) => `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}"/>`;
  const image = (name) => ({
    [`app/${name}.svg`]: square(1),
    [`app/${name}.test.js`]: `test('size', async () => expect((await require('sharp')('${name}.svg').metadata()).width).toBe(1));`,
  });
  const files = () => ({
    'app/package.json': { name: 'app', scripts: { test: 'jest -i' } },
    ...image('a'),
    ...image('b'),
  });
  const repo = adoptWorkspace(t, { jest: '29', sharp: '0.33' }, files, { args: ['--coverage', 'off'] });
  t.equal(after(repo, {}).status, 0);
  t.equal(after(repo, { 'app/a.svg': square(2) }).status, 1);
  t.equal(after(repo, { 'app/a.svg': square(1), 'app/b.svg': square(2) }).status, 1);
});
