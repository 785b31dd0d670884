// Test files keep passes of their own, so each way in which one can reach a file is tried under each runner.
import t from 'tap';
import { needs } from '../support/toolchain.js';
import { differential } from './differential.js';

const apps = { core: 'packages/core', web: 'apps/web', cli: 'apps/cli', job: 'apps/job' };

const COMMONJS = {
  extension: 'js',
  use: (name, from) => `const ${name} = require('${from}');`,
  load: (specifier) => `require(${specifier})`,
  exporting: (value) => `module.exports = ${value};\n`,
};

const ESM = {
  extension: 'mjs',
  use: (name, from) => `import ${name} from '${from}';`,
  load: (specifier) => `(await import(${specifier})).default`,
  exporting: (value) => `export default ${value};\n`,
};

const LISTING = "fs.readdirSync('listed').map((name) => fs.readFileSync(`listed/${name}`, 'utf8')).join()";
const SET_UP = "process.env.SET_UP_STATE = require('./' + 'set-up-state.cjs');";

const RUNNERS = {
  web: {
    ...ESM,
    head: "import { test } from 'vitest';",
    scripts: { typecheck: 'tsc', test: 'vitest run' },
    devDependencies: { vitest: '4' },
    more: {
      // Only a helper of the export that the test reads is edited, in a module that it loads through an index.
      helperOfExport: {
        files: {
          'src/all.mjs': "export * from './named.mjs';\n",
          'src/named.mjs':
            "const helper = () => 'good';\nexport const other = () => 1;\nexport const named = () => helper();\n",
        },
        fault: { 'src/named.mjs': ['good', 'poor'] },
        value: "(await import('../src/all.mjs'))['nam' + 'ed']()",
      },
    },
    glob: "Object.values(import.meta.glob('../listed/*', { query: '?raw', import: 'default', eager: true })).join()",
    files: {
      'vitest.config.mjs': "export default { test: { globalSetup: './tools/set-up.mjs' } };\n",
      'tools/set-up.mjs': `export async function setup() {
  process.env.SET_UP_STATE = (await import(/* @vite-ignore */ './' + 'set-up-state.cjs')).default;
}
`,
      'tsconfig.json': { extends: '../../tsconfig.base.json', compilerOptions: { noEmit: true }, include: ['src'] },
      'src/unit.ts': "import type { Unit } from '@shop/core';\n\nexport const unit: Unit = 'cent';\n",
    },
  },
  cli: {
    ...COMMONJS,
    head: '',
    scripts: { test: 'jest' },
    devDependencies: { jest: '30' },
    files: {
      'jest.config.js': "module.exports = { globalSetup: './tools/set-up.cjs' };\n",
      'tools/set-up.cjs': `module.exports = () => {\n  ${SET_UP}\n};\n`,
    },
  },
  job: {
    ...ESM,
    head: `import { createRequire } from 'node:module';
import { test } from 'node:test';
const require = createRequire(import.meta.url);`,
    // Node's own `import` guesses no extension.
    guess: COMMONJS.load,
    scripts: { test: 'node --require ./tools/set-up.cjs --test' },
    files: { 'tools/set-up.cjs': `${SET_UP}\n` },
  },
};

const GOOD = "module.exports = 'good';\n";
const POOR = "module.exports = 'poor';\n";
const CORE = '../../packages/core';

/** A route whose fault is an edit of the file at `path`. */
const through = (path, text, value) => ({ files: { [path]: text }, fault: { [path]: ['good', 'poor'] }, value });

/** A route whose fault is a new file, which is found before the one at `path`. */
const shadowed = (path, by, value) => ({ files: { [path]: '"good"\n' }, fault: { [by]: POOR }, value });

/**
 * By test file. Each `value` is an expression that gives "good". A route that we cannot see into has a file to itself,
 * since its file always runs.
 */
function routesOf({ extension, load, guess = load, exporting, glob = LISTING, more }) {
  const output = (call) => `String(childProcess.${call}).trim()`;
  return {
    imports: {
      ...more,
      computedImport: through(
        `src/computed.${extension}`,
        exporting("'good'"),
        load(`'../src/' + 'computed.' + '${extension}'`),
      ),
      shadowExtension: shadowed('src/rate.json', 'src/rate.js', guess("'../src/rate'")),
      shadowFolder: shadowed('src/zone/index.json', 'src/zone.js', guess("'../src/zone'")),
      shadowAcross: shadowed(`${CORE}/plain/APP.json`, `${CORE}/plain/APP.js`, guess("'@shop/core/plain/APP'")),
    },
    reads: {
      read: through('states/read.txt', 'good', "fs.readFileSync('states/' + 'read' + '.txt', 'utf8')"),
      readAcross: through(
        `${CORE}/states/APP.txt`,
        'good',
        `await fs.promises.readFile('${CORE}/states/' + 'APP' + '.txt', 'utf8')`,
      ),
      glob: { files: { 'listed/b.txt': 'good' }, fault: { 'listed/a.txt': 'poor' }, value: glob },
      globalSetUp: through('tools/set-up-state.cjs', GOOD, 'process.env.SET_UP_STATE'),
    },
    children: {
      nodeChild: through('tools/child-state.cjs', GOOD, output("execFileSync('node', ['tools/print.cjs', 'child'])")),
      childWithNoVariables: through(
        'tools/bare-state.cjs',
        GOOD,
        output("execFileSync(process.execPath, ['tools/print.cjs', 'bare'], { env: {} })"),
      ),
      worker: through(
        'tools/worker-state.cjs',
        GOOD,
        "await new Promise((done) => new threads.Worker('./tools/worker.cjs').once('message', done))",
      ),
    },
    shell: { shellChild: through('states/shell.txt', 'good', output("execSync('cat states/sh*')")) },
  };
}

/** `APP` stands for the app's name, here as in paths. */
const testFile = (name, { head, use }, values) =>
  `${head}
${use('assert', 'node:assert')}
${use('childProcess', 'node:child_process')}
${use('fs', 'node:fs')}
${use('threads', 'node:worker_threads')}

${values.map((value, at) => `test('route ${at}', async () => assert.equal(${value}, 'good'));\n`).join('')}`.replaceAll(
    'APP',
    name,
  );

// The package ms has known weeks since 2.1.
const MS = '^2.0.0';

function app(name) {
  const runner = RUNNERS[name];
  const { extension, load, scripts, devDependencies } = runner;
  const groups = Object.entries(routesOf(runner));
  const tests = {
    ...Object.fromEntries(groups.map(([file, routes]) => [file, Object.values(routes).map(({ value }) => value)])),
    packages: [
      `${load("'@shop/core'")}.value() === 1 && 'good'`,
      `${load("'@shop/core'")}.week() && 'good'`,
      `${load("'ms'")}('1w') && 'good'`,
      `${load("'../src/value.cjs'")}() === 1 && 'good'`,
    ],
  };
  const files = Object.assign(
    {
      'package.json': {
        name,
        private: true,
        scripts,
        dependencies: { '@shop/core': 'workspace:*', ms: MS },
        devDependencies,
      },
      'src/value.cjs': '// Draft 1\nmodule.exports = () => {\n  return 1;\n};\n',
      'tools/print.cjs': "console.log(require('./' + process.argv[2] + '-state.cjs'));\n",
      'tools/worker.cjs':
        "require('node:worker_threads').parentPort.postMessage(require('./' + 'worker-state.cjs'));\n",
      ...runner.files,
    },
    ...groups.flatMap(([, routes]) => Object.values(routes).map((route) => route.files)),
    ...Object.entries(tests).map(([file, values]) => ({
      [`test/${file}.test.${extension}`]: testFile(name, runner, values),
    })),
  );
  return Object.entries(files).map(([path, text]) => [`${apps[name]}/${path.replace('APP', name)}`, text]);
}

const faultsOf = (runner) =>
  Object.fromEntries(
    Object.values(routesOf(runner))
      .flatMap(Object.entries)
      .map(([name, { fault }]) => [name, fault]),
  );

const CORE_INDEX = `declare const require: (name: string) => (text: string) => number | undefined;

namespace core {
  export type Unit = 'cent';
  export const week = (): number | undefined => require('ms')('1w');
  export function value(): number {
    return 1;
  }
}
export = core;
`;

const LOCK = 'pnpm install --lockfile-only --prefer-offline';

/** Moves these apps to an older `ms` within their range, so that nothing but the lockfile differs. */
function* downgrade(checkout, names) {
  yield;
  const manifests = names.map((name) => checkout.pathIn(name, 'package.json'));
  const texts = Object.fromEntries(manifests.map((path) => [path, checkout.textOf(path)]));
  const lockfile = checkout.textOf('pnpm-lock.yaml');
  checkout.write(Object.fromEntries(manifests.map((path) => [path, texts[path].replace(MS, MS.slice(1))])));
  checkout.sh(LOCK);
  const older = checkout.textOf('pnpm-lock.yaml').replaceAll(`specifier: ${MS.slice(1)}`, `specifier: ${MS}`);
  checkout.write({ ...texts, 'pnpm-lock.yaml': lockfile });
  checkout.plant({ 'pnpm-lock.yaml': older });
  yield { broken: Object.keys(RUNNERS) };
}

const editCore = (text, replacement, broken) =>
  function* (checkout) {
    yield;
    const path = checkout.pathIn('core', 'src/index.ts');
    checkout.plant({ [path]: checkout.textOf(path).replace(text, replacement) });
    yield { broken };
  };

const runners = {
  apps,
  files: {
    'package.json': { private: true, devDependencies: { typescript: '5.9' } },
    'pnpm-workspace.yaml': 'packages: [apps/*, packages/*]\n',
    'tsconfig.base.json': { compilerOptions: { strict: true, module: 'nodenext', lib: ['es5'], types: [] } },
    [`${apps.core}/package.json`]: {
      name: '@shop/core',
      main: 'dist/index.js',
      scripts: { build: 'tsc' },
      dependencies: { ms: MS },
    },
    [`${apps.core}/tsconfig.json`]: {
      extends: '../../tsconfig.base.json',
      compilerOptions: { declaration: true, rootDir: 'src', outDir: 'dist' },
      include: ['src'],
    },
    [`${apps.core}/src/index.ts`]: CORE_INDEX,
    ...Object.fromEntries(Object.keys(RUNNERS).flatMap(app)),
  },
  ignored: ['node_modules/', 'dist/'],
  lock: LOCK,
  lockfile: 'pnpm-lock.yaml',
  install: 'pnpm install --frozen-lockfile --prefer-offline',
  // All the app's scripts in turn. The library comes first, so the others find it built.
  check: `PATH=node_modules/.bin:../../node_modules/.bin:$PATH; eval "$(node -p 'Object.values(require("./package.json").scripts).join("&&")')"`,
  source: 'src/value.cjs',
  faults: { value: { 'src/value.cjs': ['return 1', 'return 2'] } },
  common: ['edit', 'fault', 'oldMtime', 'faultOnlyStaged', 'faultNotStaged', 'switchBranch', 'worktree'],
  routes: Object.fromEntries(Object.entries(RUNNERS).map(([name, runner]) => [name, faultsOf(runner)])),
  operations: {
    dependencyBody: editCore('return 1', 'return 2', Object.keys(RUNNERS)),
    dependencyTypes: editCore("'cent'", "'euro'", ['web']),
    lockfile: (checkout) => downgrade(checkout, Object.keys(RUNNERS)),
    lockfileOfDependency: (checkout) => downgrade(checkout, ['core']),
  },
  quick: ['route.any', 'dependencyTypes'],
};

t.test('Vitest, Jest and node --test: every verdict is that of a fresh clone', needs('pnpm'), async (t) =>
  differential(t, runners),
);
