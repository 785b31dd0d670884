import t from 'tap';
import { FIXTURES } from './checkout.js';
import { differential } from './differential.js';

const apps = { core: 'packages/core', web: 'apps/web', cli: 'apps/cli' };

const borrowing = (from) => `import { type Unit, value } from '${from}';

export const unit: Unit = 'cent';
export const borrowed = (): number => value();
`;

const passingOn = (name) => `import { borrowed as theirs, unit as theirUnit } from '@shop/${name}';

export const unit: 'cent' = theirUnit;
export const borrowed = (): number => theirs();
`;

const VALUE = `// Draft 1
export type Unit = 'cent';

export function value(): number {
  return 1;
}
`;

const testOf = (source) => `import { expect, test } from 'vitest';
import { value } from '${source}';

test('the value', () => expect(value()).toBe(1));
`;

const suite = (name) => `import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { borrowed } from '../src/index.js';
import { value } from '../src/value.js';
import data from './data.json';

test('values', () => expect([value(), borrowed()]).toEqual([1, 1]));
test('data', () => expect(data.state).toBe('good'));
test('fixture', () => expect(readFileSync('../../${FIXTURES[name]}', 'utf8')).toBe('good\\n'));
test('program', () => expect(execFileSync('node', ['dist/main.js'], { encoding: 'utf8' })).toBe('good\\n'));
`;

const manifest = (name, needs) => ({
  name: `@shop/${name}`,
  version: '1.0.0',
  type: 'module',
  exports: './dist/index.js',
  scripts: { build: 'tsc --build', test: 'vitest run' },
  dependencies: needs && { [`@shop/${needs}`]: '*' },
});

const tsconfig = (needs) => ({
  extends: '../../tsconfig.base.json',
  compilerOptions: { rootDir: 'src', outDir: 'dist' },
  include: ['src'],
  references: needs && [{ path: `../../${apps[needs]}` }],
});

const app = (name, needs) =>
  Object.entries({
    'package.json': manifest(name, needs),
    'tsconfig.json': tsconfig(needs),
    'vitest.config.js': "export { default } from '../../vitest.shared.js';\n",
    'src/value.ts': VALUE,
    'src/index.ts': needs ? passingOn(needs) : borrowing('./value.js'),
    'src/main.ts': "declare const console: { log(text: string): void };\nconsole.log('good');\n",
    'test/data.json': { state: 'good' },
    'test/app.test.ts': suite(name),
  }).map(([path, text]) => [`${apps[name]}/${path}`, text]);

const SHARED_CONFIG = `import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const here = import.meta.dirname;
const { paths } = JSON.parse(readFileSync(join(here, 'tsconfig.base.json'), 'utf8')).compilerOptions;
const alias = Object.entries(paths).map(([name, [path]]) => [name.slice(0, -2), join(here, path.slice(0, -2))]);

export default { resolve: { alias: Object.fromEntries(alias) }, test: { pool: 'threads' } };
`;

const LOCK = 'npm install --package-lock-only --prefer-offline --no-audit --no-fund';

const typescript = {
  apps,
  files: {
    'package.json': {
      private: true,
      type: 'module',
      workspaces: ['packages/*', 'apps/*'],
      devDependencies: { typescript: '5.9', vitest: '4.0.1' },
    },
    'tsconfig.base.json': {
      compilerOptions: {
        composite: true,
        strict: true,
        noEmitOnError: true,
        skipLibCheck: true,
        module: 'nodenext',
        lib: ['es5'],
        types: [],
        paths: { '~core/*': ['./packages/core/src/*'], '~web/*': ['./apps/web/src/*'] },
      },
    },
    'vitest.shared.js': SHARED_CONFIG,
    ...Object.fromEntries([...app('core'), ...app('web', 'core'), ...app('cli')]),
  },
  ignored: ['node_modules/', 'dist/', '*.tsbuildinfo'],
  lock: LOCK,
  lockfile: 'package-lock.json',
  // Only npm's downloads are shared: tsc and Vitest keep their caches in the clone.
  install: 'npm ci --prefer-offline --no-audit --no-fund',
  check: 'PATH=../../node_modules/.bin:$PATH; tsc --build && vitest run',
  source: 'src/value.ts',
  rename: {
    to: 'src/amount.ts',
    importers: { 'src/index.ts': ['/value.js', '/amount.js'], 'test/app.test.ts': ['/value.js', '/amount.js'] },
  },
  faults: {
    value: { 'src/value.ts': ['return 1', 'return 2'] },
    type: { 'src/value.ts': ['(): number', '(): string'] },
    // In core this is no fault, but those that import it no longer compile.
    interface: { 'src/value.ts': ["'cent'", "'euro'"], 'src/index.ts': ["Unit = 'cent'", "Unit = 'euro'"] },
    data: { 'test/data.json': ['good', 'poor'] },
    program: { 'src/main.ts': ['good', 'poor'] },
    only: { 'test/app.test.ts': ["test('data'", "test.only('data'"] },
  },
  imports: {
    declared: (name) => ({
      files: { 'src/index.ts': passingOn(name), 'package.json': manifest('cli', name) },
      command: LOCK,
      faults: ['value', 'interface'],
    }),
    undeclared: (name) => ({ files: { 'src/index.ts': passingOn(name) }, faults: ['value', 'interface'] }),
    byAlias: (name) => ({ files: { 'test/other.test.ts': testOf(`~${name}/value.js`) }, isDirect: true }),
    byPath: (name) => ({
      files: { 'test/other.test.ts': testOf(`../../../${apps[name]}/src/value.js`) },
      isDirect: true,
    }),
  },
  newSource: (folder) => ({
    path: `src/${folder}/price.ts`,
    text: VALUE,
    importers: { 'src/index.ts': borrowing(`./${folder}/price.js`) },
  }),
  quick: ['import.undeclared', 'ignoredSource', 'forgottenAdd'],
};

t.test('TypeScript: every verdict is that of a fresh clone', async (t) => differential(t, typescript));
