import { posix } from 'node:path';
import t from 'tap';
import { loadSource } from '../../support/source.js';
import { manifest, planOf, planOfOld } from './support.js';

const { traitsOf, openRepoFiles, loadDigest } = loadSource(
  'runtime/config/step-traits.ts',
  'runtime/config/repo-files.ts',
  'runtime/model/digest.ts',
);
await loadDigest();

const NO_EMIT = { compilerOptions: { noEmit: true } };
const SOLUTION = { files: [], references: [{ path: './tsconfig.app.json' }] };
const CAUTIOUS = 'keepsOrder';

/** The step, the app's scripts, its true traits with its writes, and more fields or files. */
const TABLE = [
  ['format', {}, 'writes:'],
  ['format', { format: 'prettier -c .' }, 'writesSources takesPaths judgesFilesAlone parts isObserved writes:'],
  [
    'format',
    { format: 'prettier -w .' },
    'writesSources takesPaths parts isObserved writes:',
    { 'prettier-plugin-organize-imports': '4' },
  ],
  ['format', { lint: 'eslint --fix .' }, 'writesSources takesPaths isObserved writes:'],
  ['format', { format: 'biome check --write' }, 'writesSources takesPaths judgesFilesAlone parts writes:'],
  ['format', { format: 'dprint fmt' }, `writesSources takesPaths ${CAUTIOUS}`],
  ['lint', { lint: 'eslint --fix --cache .' }, 'takesPaths isObserved writes:'],
  ['lint', { lint: 'prettier -w .' }, 'takesPaths judgesFilesAlone parts isObserved writes:'],
  ['lint', { lint: 'prettier -c . && tsc --noEmit' }, 'takesPaths isObserved remembers writes:*.tsbuildinfo'],
  ['lint', { lint: 'oxlint' }, 'takesPaths neverReads writes:'],
  ['build', { build: 'tsup' }, 'neverReads makesOutputs'],
  ['lint', { lint: 'biome ci' }, 'takesPaths judgesFilesAlone parts writes:', {}, { 'biome.json': {} }],
  [
    'lint',
    { lint: 'biome ci' },
    'takesPaths writes:',
    {},
    { 'biome.json': { linter: { domains: { project: 'all' } } } },
  ],
  ['lint', { lint: 'eslint . && knip' }, `writesSources takesPaths ${CAUTIOUS}`],
  ['lint', { lint: 'eslint . | cat' }, `writesSources takesPaths ${CAUTIOUS}`],
  ['build', {}, 'writes:'],
  ['build', {}, 'writes:', { react: '19' }],
  ['build', { build: 'echo nothing' }, 'writes:'],
  ['build', {}, 'isObserved remembers neverReads writes:*.tsbuildinfo', { typescript: '5' }, { 'tsconfig.json': {} }],
  [
    'build',
    { typecheck: 'vue-tsc --noEmit --tsBuildInfoFile .cache/x' },
    'isObserved neverReads writes:*.tsbuildinfo,.cache/x',
  ],
  ['build', { build: 'tsc' }, 'isObserved remembers neverReads writes:*.tsbuildinfo', {}, { 'tsconfig.json': NO_EMIT }],
  ['build', { build: 'tsc' }, 'isObserved neverReads makesOutputs', {}, { 'tsconfig.json': {} }],
  ['build', { build: 'tsc --noEmit false' }, 'isObserved neverReads makesOutputs', {}, { 'tsconfig.json': NO_EMIT }],
  ['build', { build: 'tsc a.ts' }, 'isObserved neverReads makesOutputs', {}, { 'tsconfig.json': NO_EMIT }],
  [
    'build',
    { build: 'tsc -p b.json' },
    'isObserved neverReads makesOutputs',
    {},
    { 'tsconfig.json': NO_EMIT, 'b.json': {} },
  ],
  [
    'build',
    { build: 'tsc -b' },
    'isObserved neverReads writes:*.tsbuildinfo',
    {},
    { 'tsconfig.json': SOLUTION, 'tsconfig.app.json': NO_EMIT },
  ],
  [
    'build',
    { build: 'tsc -b' },
    'isObserved neverReads makesOutputs',
    {},
    { 'tsconfig.json': SOLUTION, 'tsconfig.app.json': {} },
  ],
  ['build', { typecheck: 'tsc --noEmit', build: 'vite build' }, 'remembers makesOutputs'],
  ['build', { build: 'rm -rf dist && tsup' }, 'neverReads makesOutputs'],
  ['build', { build: 'tsup && cp README.md dist/ && publint' }, 'makesOutputs'],
  ['build', { build: 'tsup && cp dist/a.js ../other/lib' }, `makesOutputs ${CAUTIOUS}`],
  ['build', { build: 'tsup && cp -t node_modules/a dist' }, `makesOutputs ${CAUTIOUS}`],
  ['build', { build: 'rm -rf dist src/made && tsup' }, `makesOutputs ${CAUTIOUS}`],
  ['test', { test: 'jest --env node && jest --env jsdom' }, 'isObserved parts hasSeveralRunners'],
  ['test', { test: 'jest && mocha' }, ''],
  ['build', { build: 'node build.js' }, `makesOutputs ${CAUTIOUS}`],
  ['test', {}, 'takesPaths isObserved parts measuresCoverage'],
  ['test', { test: 'vitest' }, 'takesPaths isObserved parts'],
  ['test', { test: 'vitest' }, 'takesPaths isObserved parts measuresCoverage', { '@vitest/coverage-v8': '4' }],
  ['test', { test: 'jest src' }, 'takesPaths isObserved parts measuresCoverage'],
  ['test', { test: 'tsc && node --test dist' }, 'isObserved parts makesOutputs'],
  ['test', { test: 'cypress run' }, 'writes:'],
  ['test', { test: 'tap' }, `takesPaths measuresCoverage ${CAUTIOUS}`],
];

function summary({ writes, ...flags }) {
  const set = Object.keys(flags).filter((name) => flags[name]);
  return [...set, ...(writes ? [`writes:${writes}`] : [])].join(' ');
}

function traitsIn(repo, dir, step) {
  return summary(
    traitsOf(
      step,
      `${dir}/bin/${step}`,
      dir,
      openRepoFiles(repo.root, () => []),
    ),
  );
}

t.test('traits follow the package scripts as they are now', async (t) => {
  const dirs = TABLE.map((_, index) => `app${index}`);
  const inDir = (dir, files = {}) => Object.entries(files).map(([path, text]) => [posix.join(dir, path), text]);
  const before = dirs.flatMap((dir, index) => inDir(dir, { ...TABLE[index][4], 'package.json': manifest(dir) }));
  const { repo } = planOf(t, Object.fromEntries(before), ['--no-new-tools']);
  for (const [index, [step, scripts, expected, devDependencies]] of TABLE.entries()) {
    repo.write({ [`${dirs[index]}/package.json`]: manifest('a', { scripts, devDependencies }) });
    t.equal(traitsIn(repo, dirs[index], step), expected, `${step} with ${JSON.stringify(scripts)}`);
  }
});

t.test('a formatter that leaves old files alone is never handed them all', async (t) => {
  const { repo } = planOfOld(t, {
    'package.json': manifest('all', { workspaces: ['linted', 'bare'], devDependencies: { '@biomejs/biome': '2' } }),
    'linted/package.json': manifest('linted', { devDependencies: { eslint: '9' } }),
    'bare/package.json': manifest('bare'),
    'bare/a.js': '',
  });
  t.equal(traitsIn(repo, 'bare', 'format'), 'writesSources takesPaths writes:');
});
