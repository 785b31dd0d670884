import t from 'tap';
import { readsIn } from '../../reach/support.js';
import { manifest, planOf, planOfOld, SIGN } from './support.js';

const DEV = {
  prettier: '3',
  eslint: '9',
  vitest: '4.0.1',
  jest: '29',
  typescript: '5',
  '@biomejs/biome': '2',
  c8: '10',
};
const MORE_FILES = {
  'jest.config.json': '{ "coverageThreshold": {} }',
  'eslint.config.js': '',
  'src/a.js': SIGN,
  'src/a.test.js': '',
  'package-lock.json': '{}',
};

const ON_SOURCE = { paths: ['./src/a.js'] };
const ON_TEST = { paths: ['./src/a.test.js'] };
const MEASURED = { coverage: 'lcov' };
const ESLINT_LENIENT = '--no-warn-ignored --no-error-on-unmatched-pattern';
const BIOME_LENIENT = '--no-errors-on-unmatched --files-ignore-unknown=true';
const C8 = 'c8 --reporter=lcovonly --check-coverage=false --reports-dir=lcov.d --temp-directory=lcov.d/v8';

/** Each row is an app: its scripts, then for each call the step, what it runs, and how it is called. */
const TABLE = {
  'format-checks': [
    { format: 'prettier -c . --ignore-path ../.gitignore' },
    ['format', 'prettier --write --ignore-path ../.gitignore .'],
  ],
  'format-check-only': [{ 'format:check': 'biome format src' }, ['format', 'biome format --write src']],
  'format-glob': [
    { format: 'prettier -w "**/*.{js,json}" "!**/*.test.js"' },
    ['format', 'prettier --write --ignore-unknown --no-error-on-unmatched-pattern ./src/a.js', { paths: ['./src'] }],
  ],
  'lint-formats': [{ lint: 'prettier --write .' }, ['lint', /^prettier --check --ignore-unknown .* \.\/src\/a\.js /]],
  'lint-writes': [
    { lint: 'eslint --fix --fix-type layout .' },
    ['format', 'eslint --fix-type layout --fix .'],
    ['lint', 'eslint .'],
    ['lint', 'eslint . --quiet', { flags: ['--quiet'] }],
  ],
  'lint-unsafe': [
    { lint: 'biome check --write --unsafe .' },
    ['format', 'biome check --write --linter-enabled=false .'],
    ['lint', `biome check ${BIOME_LENIENT} ./src/a.js`, ON_SOURCE],
  ],
  'lint-unknown': [{ lint: 'next lint --fix' }, ['format', 'next lint --fix'], ['lint', 'next lint', ON_SOURCE]],
  'lint-chain': [
    { lint: 'run-s lint:*', 'lint:js': 'npx eslint src', 'lint:types': 'tsc --noEmit', 'lint:js:fix': 'false' },
    ['lint', 'eslint src\ntsc --noEmit'],
    ['lint', `eslint ${ESLINT_LENIENT} ./src/a.js`, { paths: ['./src/a.js', './eslint.config.js'] }],
  ],
  'lint-shell': [{ lint: 'eslint . | tee log' }, ['lint', 'npm run lint', ON_SOURCE]],
  'lint-config': [{ lint: 'eslint -c eslint.config.js' }, ['lint', `eslint -c eslint.config.js ${ESLINT_LENIENT} .`]],
  'lint-shallow': [
    { lint: 'eslint *.js' },
    ['lint', 'eslint *.js'],
    ['lint', `eslint ${ESLINT_LENIENT} ./eslint.config.js`, { paths: ['.'] }],
    ['lint', 'No files for eslint.', ON_SOURCE],
  ],
  'lint-expanded-by-sh': [
    { lint: 'eslint **/*.js' },
    ['lint', 'No files for eslint.', { paths: ['./eslint.config.js'] }],
  ],
  types: [{ typecheck: 'tsc --noEmit', build: 'tsc -b && vite build' }, ['build', 'tsc --noEmit\ntsc -b\nvite build']],
  'build-hook': [{ prebuild: 'rm -rf dist', build: 'tsc' }, ['build', 'npm run build']],
  'build-variable': [{ build: 'tsc --outDir $npm_package_name' }, ['build', 'npm run build']],
  'build-watch': [{ build: 'tsc -w' }, ['build', 'tsc']],
  'build-fetched': [{ build: 'npx tsup' }, ['build', 'npm run build']],
  'build-secret': [
    { typecheck: 'tsc', build: 'npm run env -- next build', env: 'dotenv -e .env --' },
    ['build', 'tsc'],
  ],
  'test-watch': [
    { test: 'cross-env TZ=UTC vitest watch --ui' },
    ['test', 'env TZ=UTC vitest run'],
    ['test', 'env TZ=UTC vitest run --passWithNoTests ./src/a.test.js -u', { ...ON_TEST, flags: ['-u'] }],
    ['test', 'env TZ=UTC vitest related --run --passWithNoTests ./src/a.js', ON_SOURCE],
    ['test', /^snuff: coverage is not measured: Vitest needs @vitest\/coverage-v8/, MEASURED],
  ],
  'test-wrapped': [
    { test: 'node --experimental-vm-modules node_modules/jest/bin/jest.js' },
    ['test', /jest\.js --passWithNoTests --findRelatedTests \.\/src\/a\.js$/, ON_SOURCE],
    ['test', /jest\.js --passWithNoTests --runTestsByPath \.\/src\/a\.test\.js$/, ON_TEST],
  ],
  'test-react': [{ test: 'react-scripts test' }, ['test', 'react-scripts test --watchAll=false']],
  'test-c8': [
    { test: 'c8 --100 node --test' },
    ['test', 'c8 --reporter=lcovonly --report-dir=lcov.d --100 node --test', MEASURED],
    [
      'test',
      "c8 --check-coverage=false node --test '--test-name-pattern=a b' ./src/a.test.js",
      { ...ON_TEST, flags: ['--test-name-pattern=a b'] },
    ],
    ['test', 'c8 --100 node --test', ON_SOURCE],
  ],
  'test-thresholds': [
    { test: 'jest --coverage' },
    ['test', 'jest --coverageReporters=lcovonly --coverageDirectory=lcov.d --coverage', MEASURED],
    ['test', /'--coverageThreshold=\{\}'$/, ON_TEST],
  ],
  'test-after-lint': [
    { lint: 'eslint .', pretest: 'node make.js', test: 'eslint . && jest', posttest: 'tsc' },
    ['test', 'node make.js\neslint .\njest -u\ntsc', { flags: ['-u'] }],
    ['test', 'node make.js\njest --passWithNoTests --runTestsByPath ./src/a.test.js', ON_TEST],
  ],
  'lint-in-test': [
    { test: 'xo && ava' },
    ['format', 'xo --fix'],
    ['lint', 'xo ./src/a.js', ON_SOURCE],
    ['test', 'ava'],
  ],
  'lint-as-test': [{ test: 'standard' }, ['lint', 'standard'], ['test', 'snuff: no tests']],
  'test-by-expression': [
    { test: 'pnpm run "/^test:/"', 'test:format': 'oxfmt --check', 'test:spec': 'vitest' },
    ['format', 'oxfmt --no-error-on-unmatched-pattern ./src/a.js', ON_SOURCE],
    ['test', 'vitest run'],
  ],
  'test-bad-expression': [{ test: 'pnpm run "/(/"' }, ['test', 'npm run test']],
  'test-browser': [{ test: 'jest && npm run test:e2e', 'test:e2e': 'playwright test' }, ['test', 'jest']],
  'test-jsdom': [{ test: 'npm run test:browser', 'test:browser': 'jest --env jsdom' }, ['test', 'jest --env jsdom']],
  'test-only-browser': [{ test: 'cypress run' }, ['test', 'snuff: its test script needs a browser, and is not run']],
  'test-built': [{ test: 'tsc && node --test dist/' }, ['test', 'tsc\nnode --test dist/', ON_TEST]],
  'test-unknown': [{ test: 'tap' }, ['test', 'npm run test'], ['test', 'npm run test -- -b', { flags: ['-b'] }]],
  'test-plain': [{ test: 'node src/a.test.js jest' }, ['test', `${C8} node src/a.test.js jest`, MEASURED]],
  'test-placeholder': [{ test: 'echo "Error: no test specified" && exit 1' }, ['test', 'vitest run']],
  'test-ours': [{ test: 'bin/test', lint: './bin/lint' }, ['test', 'vitest run'], ['lint', 'eslint .']],
  'test-loop': [{ test: 'npm run again', again: 'npm test' }, ['test', 'npm run test']],
};

t.test('package scripts become steps', async (t) => {
  const files = Object.entries(TABLE).flatMap(([dir, [scripts]]) =>
    Object.entries({ ...MORE_FILES, 'package.json': manifest(dir, { scripts, devDependencies: DEV }) }).map(
      ([path, text]) => [`${dir}/${path}`, text],
    ),
  );
  const { repo, step, app, added } = planOf(t, Object.fromEntries(files));
  for (const [dir, [, ...calls]] of Object.entries(TABLE)) {
    for (const [name, expected, options] of calls) {
      t[typeof expected === 'string' ? 'equal' : 'match'](step(dir, name, options), expected, `${dir}: ${name}`);
    }
  }
  t.match(app('build-secret').manualGates, [{ run: 'npm run build', why: /\.env, which is not in the repo/ }]);
  t.match(app('test-browser').manualGates, [{ name: 'e2e', run: 'npm run test:e2e' }]);
  t.strictSame(app('test-jsdom').manualGates, []);
  t.match(app('test-only-browser').manualGates, [{ name: 'e2e', run: 'npm run test' }]);
  for (const dir of ['test-built', 'test-unknown', 'test-only-browser'])
    t.match(app(dir).coverage, { bar: 'off' }, dir);
  t.match(added.join('\n'), /^test-watch: npm install .* @vitest\/coverage-v8@4\.0\.1$/m);
  const texts = Object.keys(TABLE).map((dir) =>
    ['format', 'lint', 'test'].map((name) => repo.read(`${dir}/bin/${name}`)),
  );
  t.equal(new Set(texts.map(String)).size, 1, 'no step script depends on the package scripts');
});

t.test("a workspace's root", async (t) => {
  const { plan, step, app, added, repo } = planOf(t, {
    'package.json': manifest('all', {
      main: 'index.js',
      packageManager: 'pnpm@10.0.0',
      scripts: { format: 'turbo run format', lint: 'pnpm -r lint && eslint . && knip', test: 'nx run-many -t test' },
      devDependencies: { prettier: '3', eslint: '9' },
    }),
    'eslint.config.js': 'import shared from "settings";\n',
    'pnpm-workspace.yaml': 'packages: [apps/*, "!apps/old"]\n',
    'apps/web/package.json': manifest('web', {
      scripts: { format: 'prettier -c .' },
      dependencies: { api: 'workspace:*' },
    }),
    'apps/web/a.js': SIGN,
    'apps/api/package.json': manifest('api', { scripts: { build: 'dotenv -- vite build' } }),
    'apps/api/a.js': SIGN,
    'apps/settings/package.json': manifest('settings'),
    'apps/old/package.json': manifest('old', { packageManager: 'pnpm@10.0.0' }),
  });
  t.strictSame(plan.apps.map(({ dir }) => dir).sort(), ['apps/api', 'apps/old', 'apps/settings', 'apps/web']);
  t.match(step('apps/web', 'lint'), /^eslint [^\n]* \.\/apps\/web\/a\.js [^\n]*$/, 'root-only lint runs on the member');
  t.match(repo.read('snuff.yaml'), /run: knip$/m, 'what takes no folder is a gate');
  t.match(step('apps/api', 'format'), /Nothing to do/, 'a member that the root does not format stays as it is');
  t.strictSame(app('apps/api').manualGates, [], 'a build that another app needs stays a step');
  t.match(repo.read('apps/old/bin/dependencies'), /--ignore-workspace/);
  t.match(added, ['.: pnpm add --save-dev --workspace-root c8']);
});

t.test('an app with one tool of its own gets no second opinion', async (t) => {
  const { step, added, repo } = planOf(t, {
    'styled/package.json': manifest('styled', {
      scripts: { lint: 'eslint' },
      devDependencies: { eslint: '9', '@antfu/eslint-config': '4' },
    }),
    'styled/eslint.config.js': '',
    'plain/package.json': manifest('plain', { devDependencies: { prettier: '3' } }),
    'fetched/package.json': manifest('fetched', { scripts: { format: 'npx prettier -c .' } }),
  });
  t.match(step('styled', 'format'), /eslint --quiet --fix/);
  t.match(step('plain', 'format'), /prettier --write '\*\*\/\*\.\{js,/);
  t.match(step('plain', 'lint'), /Nothing to do/);
  t.notMatch(added.join('\n'), /biome/);
  t.match(added.join('\n'), /^fetched: .* prettier$/m, 'a tool that npx would download is installed');
  t.equal(repo.git('ls-files', '--others', '*biome.json'), '');
});

t.test('in old code, Biome takes only the files that change', async (t) => {
  const { step } = planOfOld(t, {
    'package.json': manifest('all', { workspaces: ['linted', 'bare'], devDependencies: { '@biomejs/biome': '2' } }),
    'linted/package.json': manifest('linted', { scripts: { lint: 'eslint' }, devDependencies: { eslint: '9' } }),
    'bare/package.json': manifest('bare'),
    'bare/a.js': SIGN,
    'bare/b.js': SIGN,
  });
  t.match(step('bare', 'format', { changed: [] }), /^No files have changed/);
  t.match(step('bare', 'format', { paths: ['./a.js'] }), /^biome check --write .* \.\/a\.js$/);
  t.match(step('bare', 'lint', { changed: ['b.js'] }), /--formatter-enabled=false [^/]* \.\/b\.js$/);
});

t.test('nothing is added where a lint rule wants every version in a catalog', async (t) => {
  const { added, app } = planOf(t, {
    'package.json': manifest('a', {
      scripts: { test: 'vitest' },
      devDependencies: { vitest: 'catalog:', 'eslint-plugin-pnpm': 'catalog:' },
    }),
    'pnpm-workspace.yaml': 'catalog: { vitest: ^4.0.0, eslint-plugin-pnpm: ^1.0.0 }\n',
  });
  t.strictSame(added, []);
  t.match(app('.'), { coverage: { bar: 'off', why: /coverage-v8/ }, notes: [/catalog/] });
});

t.test('TypeScript keeps its package manager, and gets bun from it where that works', async (t) => {
  const typed = (dir, lockfile) => ({
    [`${dir}/package.json`]: manifest(dir),
    [`${dir}/${lockfile}`]: '',
    [`${dir}/main.ts`]: '',
  });
  const { added, repo } = planOf(t, { ...typed('a', 'package-lock.json'), ...typed('b', 'pnpm-lock.yaml') });
  t.match(added, [/^a: npm install .* @types\/bun bun typescript$/, /^b: pnpm add .* @types\/bun typescript$/]);
  t.match(repo.run(repo.path('b/bin/test')), { status: 0, output: /^snuff: no tests\n$/ });
});

t.test('imports that leave an app become its inputs', async (t) => {
  const { repo } = planOf(t, {
    'package.json': manifest('top'),
    'shared/a.ts': 'export * from "../deep/b.js";\n',
    'deep/b.ts': '',
    'aliased/c.ts': '',
    'unused/d.ts': '',
    'bundled/e.ts': '',
    'schema/f.json': '',
    'web/bundle.js': 'build({ entryPoints: ["../bundled/e.ts"] });\n',
    'settings/base.json': '{ "compilerOptions": { "paths": { "~/*": ["../aliased/*"], }, }, } // Saved by a person.\n',
    'web/package.json': manifest('web', { scripts: { build: 'cp ../schema/f.json dist' } }),
    'web/tsconfig.json': { extends: '../settings/base' },
    'web/main.ts': 'import "../shared/a";\nimport c from "~/c";\nimport "../missing";\n',
  });
  t.strictSame(readsIn(repo).web, [
    '/aliased/c.ts',
    '/bundled/e.ts',
    '/deep/b.ts',
    '/schema/f.json',
    '/settings/base.json',
    '/shared/a.ts',
  ]);
});
