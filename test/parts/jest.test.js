import t from 'tap';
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
      'app/package.json': { name: 'app', scripts, jest: { preset: 'ts-jest' }, devDependencies: { lib: '*' } },
      'app/tsconfig.json': { extends: 'lib/base.json' },
      ...test('once', 'one'),
      ...test('twice', 'two'),
    };
  };
  const packages = { jest: '29', 'ts-jest': '29', typescript: '5', '@types/jest': '29' };
  const repo = adoptWorkspace(t, packages, files, { args: ['--coverage', 'off'] });
  const edit = (source, modes) => ({ [`app/${source}.ts`]: `export const passesIn = '${modes}';\n` });
  assertRuns(t, after(repo, {}), 'once:a twice:a twice:b', 'at first, all');
  assertRuns(t, after(repo, edit('one', 'a')), 'once:a', 'only the file that loads the edit');
  assertRuns(t, after(repo, { ...edit('one', ''), ...edit('two', 'a') }), 'once:a twice:a', 'the first start fails', 1);
  assertRuns(t, after(repo, edit('one', 'a')), 'twice:a twice:b', 'so the second has still to see a file', 1);
  assertRuns(t, after(repo, edit('two', 'ba')), 'twice:a twice:b', 'mended');
  const second = repo.read('app/twice.test.ts');
  assertRuns(t, after(repo.remove('app/twice.test.ts'), {}), 'once:a', 'a start that finds no test fails', 1);
  after(repo, { 'app/twice.test.ts': second, ...base(false) });
  assertRuns(t, after(repo, edit('one', 'aa')), 'once:a twice:a twice:b', 'where it checks types, all');
});
