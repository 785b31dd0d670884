import t from 'tap';
import { needs } from '../../support/toolchain.js';
import { manifest, planOf, SIGN } from './support.js';

const DEV = { prettier: '3', eslint: '9', vitest: '4.0.1', jest: '29', typescript: '5', '@biomejs/biome': '2' };
const MORE_FILES = {
  'jest.config.json': '{ "coverageThreshold": {} }',
  'eslint.config.js': '',
  'src/a.js': SIGN,
  'src/a.test.js': '',
  'package-lock.json': '{}',
};

/** Each row is an app: its scripts, and by step what the commands must hold (a pattern) or lack (`not`). */
const TABLE = {
  'format-checks': [
    { format: 'prettier -c . --ignore-path ../.gitignore' },
    { format: /prettier --write --ignore-path \.\.\/\.gitignore .*"\$\{@:-\.\}"/ },
  ],
  'format-check-only': [{ 'format:check': 'biome format src' }, { format: /biome format --write src$/m }],
  'lint-writes': [
    { lint: 'eslint --fix --fix-type layout .' },
    { format: /eslint --fix-type layout --fix /, lint: { not: /--fix/ } },
  ],
  'lint-unsafe': [
    { lint: 'biome check --write --unsafe .' },
    { format: /check --write --linter-enabled=false(?!.*unsafe)/, lint: /biome check --no-errors/ },
  ],
  'lint-unknown': [{ lint: 'next lint --fix' }, { format: /next lint --fix/, lint: /^next lint$/m }],
  'lint-chain': [
    { lint: 'run-s lint:*', 'lint:js': 'npx eslint src', 'lint:types': 'tsc --noEmit' },
    { lint: /eslint src\n {2}tsc --noEmit\nelse\n.*'src\|src\/\*'.*\n.*eslint.*\nfi/ },
  ],
  'lint-shell': [{ lint: 'eslint . | tee log' }, { lint: /^npm run lint$/m }],
  'lint-config': [{ lint: 'eslint -c eslint.config.js' }, { lint: /eslint -c eslint\.config\.js --no-warn-ignored/ }],
  'lint-shallow': [{ lint: 'eslint *.js src' }, { lint: /\neslint \*\.js src\n$/ }],
  types: [
    { typecheck: 'tsc --noEmit', build: 'tsc -b && vite build' },
    { build: /tsc --noEmit\ntsc -b\nvite build\n$/ },
  ],
  'build-hook': [{ prebuild: 'rm -rf dist', build: 'tsc' }, { build: /^npm run build$/m }],
  'build-variable': [{ build: 'tsc --outDir $npm_package_name' }, { build: /^npm run build$/m }],
  'build-watch': [{ build: 'tsc --watch' }, { build: /\ntsc\n$/ }],
  'build-secret': [
    { typecheck: 'tsc', build: 'npm run env -- next build', env: 'dotenv -e .env --' },
    { build: { not: /next/ } },
  ],
  'test-watch': [
    { test: 'cross-env TZ=UTC vitest watch --ui' },
    { test: /measured env TZ=UTC vitest run(?!.*--ui| watch)/ },
  ],
  'test-wrapped': [
    { test: 'node --experimental-vm-modules node_modules/jest/bin/jest.js' },
    { test: /jest\.js .*--passWithNoTests "\$mode"/ },
  ],
  'test-react': [{ test: 'react-scripts test' }, { test: /react-scripts test --watchAll=false / }],
  'test-c8': [
    { test: 'c8 --100 node --test' },
    { test: /measured c8 \$\{.*\} --100 node --test\n[\s\S]*c8 \$\{.*\} --check-coverage=false node/ },
  ],
  'test-thresholds': [{ test: 'jest --coverage' }, { test: /^ {2}measured jest --coverage$[\s\S]*Threshold/m }],
  'test-browser': [
    { test: 'jest && npm run test:e2e', 'test:e2e': 'playwright test' },
    { test: { not: /playwright|e2e/ } },
  ],
  'test-only-browser': [{ test: 'cypress run' }, { test: /^echo 'snuff: no tests'$/ }],
  'test-built': [{ test: 'tsc && node --test dist/' }, { test: /\ntsc\nnode --test dist\/\n$/ }],
  'test-unknown': [{ test: 'tap' }, { test: /^npm run test$/m }],
  'test-plain': [{ test: 'node src/a.test.js' }, { test: /^measured node src\/a\.test\.js$/m }],
  'test-placeholder': [{ test: 'echo "Error: no test specified" && exit 1' }, { test: /vitest run/ }],
  'test-ours': [
    { test: 'bin/test', lint: './bin/lint' },
    { test: /vitest run/, lint: { not: /bin\/lint|run lint/ } },
  ],
  'test-loop': [{ test: 'npm run again', again: 'npm test' }, { test: /^npm run test$/m }],
};

/** A script's commands, without its preamble, its comments and the check for edited package scripts. */
const commandsIn = (script) =>
  script
    .slice(script.indexOf('\n\n') + 2)
    .replace(/^copied=[\s\S]*?^fi\n/m, '')
    .replace(/^#.*\n/gm, '')
    .replace(/^(echo .*)\n$/, '$1');

t.test('package scripts become steps', async (t) => {
  const files = Object.entries(TABLE).flatMap(([dir, [scripts]]) =>
    Object.entries({ ...MORE_FILES, 'package.json': manifest(dir, { scripts, devDependencies: DEV }) }).map(
      ([path, text]) => [`${dir}/${path}`, text],
    ),
  );
  const { repo, step, app, added } = planOf(t, Object.fromEntries(files));
  for (const [dir, [, steps]] of Object.entries(TABLE)) {
    for (const [name, expected] of Object.entries(steps)) {
      const commands = commandsIn(step(dir, name));
      t.equal((expected.not ?? expected).test(commands), !expected.not, `${dir}: ${name}`, { commands });
    }
  }
  t.match(app('build-secret').manualGates, [{ run: 'npm run build', why: /\.env, which is not in the repo/ }]);
  t.match(app('test-browser').manualGates, [{ name: 'e2e', run: 'npm run test:e2e' }]);
  t.match(app('test-only-browser').manualGates, [{ name: 'e2e', run: 'npm run test' }]);
  for (const dir of ['test-built', 'test-unknown', 'test-only-browser'])
    t.match(app(dir).coverage, { bar: 'off' }, dir);
  t.match(added.join('\n'), /^test-watch: npm install .* @vitest\/coverage-v8@4\.0\.1$/m);
  await t.test('shellcheck', needs('shellcheck'), async (t) => {
    const scripts = Object.keys(TABLE).flatMap((dir) =>
      ['format', 'lint', 'build', 'test'].map((name) => `${dir}/bin/${name}`),
    );
    t.equal(repo.run('shellcheck', ['--severity=warning', ...scripts]).output, '');
  });
});

t.test("a workspace's root", async (t) => {
  const { plan, step, app, added } = planOf(t, {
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
  t.same(plan.apps.map(({ dir }) => dir).sort(), ['apps/api', 'apps/old', 'apps/settings', 'apps/web']);
  t.match(step('apps/web', 'lint'), /cd \.\.\/\.\.\n[\s\S]*xargs -0 -r eslint/, 'root-only lint runs on the member');
  t.notMatch(step('apps/web', 'lint'), /knip|pnpm/);
  t.match(app('apps/web').notes, [/also runs knip/]);
  t.match(step('apps/api', 'format'), /Nothing to do/, 'a member that the root does not format stays as it is');
  t.same(app('apps/api').manualGates, [], 'a build that another app needs stays a step');
  t.match(step('apps/old', 'dependencies'), /--ignore-workspace/);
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

t.test('beside members with tools of their own, Biome formats only the files that change', async (t) => {
  const { step } = planOf(t, {
    'package.json': manifest('all', { workspaces: ['linted', 'bare'] }),
    'linted/package.json': manifest('linted', { scripts: { lint: 'eslint' }, devDependencies: { eslint: '9' } }),
    'bare/package.json': manifest('bare'),
    'bare/a.js': SIGN,
  });
  t.match(step('bare', 'format'), /-eq 0 \]; then\n {2}echo .*\nelse\n.*\n.*biome check --write/);
  t.match(step('bare', 'lint'), /--formatter-enabled=false/);
});

t.test('nothing is added where a lint rule wants every version in a catalog', async (t) => {
  const { added, app } = planOf(t, {
    'package.json': manifest('a', {
      scripts: { test: 'vitest' },
      devDependencies: { vitest: 'catalog:', 'eslint-plugin-pnpm': 'catalog:' },
    }),
    'pnpm-workspace.yaml': 'catalog: { vitest: ^4.0.0, eslint-plugin-pnpm: ^1.0.0 }\n',
  });
  t.same(added, []);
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
  const inputs = [...repo.read('snuff.yaml').matchAll(/^ +- (\/.*)$/gm)].map(([, path]) => path);
  t.same(inputs, ['/aliased', '/bundled', '/deep', '/schema', '/settings/base.json', '/shared']);
});
