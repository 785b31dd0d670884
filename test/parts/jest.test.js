import t from 'tap';
import { loadSource } from '../support/source.js';
import { assertKeepsCoverage, assertRunsOnlyWhatChanged, REQUIRES } from './runner-contract.js';
import { adoptWorkspace, after, assertRuns, INSTALLS } from './support.js';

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
  const files = (journal) => ({
    'app/package.json': { name: 'app', scripts: { test: 'jest -i' } },
    ...image('a'),
    ...image('b'),
    'app/socket.test.js': `test('masks', () => {
  require('node:fs').appendFileSync(${JSON.stringify(journal)}, 'socket\\n');
  expect(String(require('bufferutil').mask)).toContain('native code');
});\n`,
  });
  const packages = { jest: '29', sharp: '0.33', bufferutil: '4' };
  const repo = adoptWorkspace(t, packages, files, { args: ['--coverage', 'off'] });
  assertRuns(t, after(repo, {}), 'socket', 'at first, all');
  assertRuns(t, after(repo, { 'app/a.svg': square(2) }), '', 'but for an addon that is known to open no file', 1);
  t.equal(after(repo, { 'app/a.svg': square(1), 'app/b.svg': square(2) }).status, 1);
});

t.test('ts-jest, started twice, with isolatedModules from a package', INSTALLS, async (t) => {
  const base = (isolatedModules) => ({ 'lib/base.json': { compilerOptions: { isolatedModules, types: ['jest'] } } });
  const files = (journal) => {
    const test = (name, source) => ({
      [`app/${name}.test.ts`]: `import { passesIn } from './${source}';
declare const require: (name: string) => any, process: any;
require('node:fs').appendFileSync(${JSON.stringify(journal)}, \`${name}:\${process.env.MODE}\\n\`);
test('${name}', () => expect(passesIn).toContain(process.env.MODE));\n`,
      [`app/${source}.ts`]: "export const passesIn = 'ab';\n",
    });
    const scripts = { test: 'MODE=a jest -i && npm run second', second: 'MODE=b jest -i twice' };
    return {
      'lib/package.json': { name: 'lib', version: '1.0.0' },
      ...base(true),
      'app/package.json': {
        name: 'app',
        version: '1.0.0',
        scripts,
        jest: { preset: 'ts-jest' },
        devDependencies: { lib: '*' },
      },
      'app/tsconfig.json': { extends: 'lib/base.json' },
      ...test('once', 'one'),
      ...test('twice', 'two'),
    };
  };
  const packages = { jest: '29', 'ts-jest': '29', typescript: '5', '@types/jest': '29' };
  const repo = adoptWorkspace(t, packages, files, { args: ['--coverage', 'off'] });
  // What ts-jest does is read from the installed packages, before any install of ours.
  repo.run('npm', ['ci']);
  const edit = (source, modes) => ({ [`app/${source}.ts`]: `export const passesIn = '${modes}';\n` });
  assertRuns(t, after(repo, {}), 'once:a twice:a twice:b', 'at first, all');
  assertRuns(t, after(repo, edit('one', 'a')), 'once:a', 'only the file that loads the edit');
  assertRuns(t, after(repo, { ...edit('one', ''), ...edit('two', 'a') }), 'once:a twice:a', 'the first start fails', 1);
  assertRuns(t, after(repo, edit('one', 'a')), 'twice:a twice:b', 'so the second has still to see a file', 1);
  assertRuns(t, after(repo, edit('two', 'ba')), 'twice:a twice:b', 'mended');
  const second = repo.read('app/twice.test.ts');
  assertRuns(t, after(repo.remove('app/twice.test.ts'), {}), 'once:a', 'a start that finds no test fails', 1);
  assertRuns(t, after(repo, { 'app/twice.test.ts': second }), '', 'the file has its pass back');
  const release = { 'app/package.json': { ...JSON.parse(repo.read('app/package.json')), version: '2.0.0' } };
  assertRuns(t, after(repo, release), '', "ts-jest's own look at the manifest ties no test to the version");
  after(repo, base(false));
  assertRuns(t, after(repo, edit('one', 'aa')), 'once:a twice:a twice:b', 'where it checks types, all');
});

t.test("the app's tsconfig says nothing of ts-jest once Jest's settings may name another", async (t) => {
  const { jest: tool } = loadSource('runtime/tools/javascript/jest.ts');
  const partsUnder = (settings, args = []) =>
    tool.traits(args, {
      rangeOf: (name) => (name === 'ts-jest' ? '29' : undefined),
      installedVersion: () => '29.3.0',
      settings: (names) => (names.includes('jest.config.js') ? [`module.exports = ${settings};`] : []),
      tsconfig: () => ({ option: () => true }),
    }).parts;
  t.equal(partsUnder("{ preset: 'ts-jest' }"), 'tests');
  t.not(partsUnder("{ preset: 'ts-jest' }", ['--config', '../jest.js']), 'tests', 'settings from elsewhere');
  for (const shared of ["require('../jest.base')", "{ preset: '@shop/jest' }", "{ rootDir: '..' }"])
    t.not(partsUnder(shared), 'tests', shared);
});
