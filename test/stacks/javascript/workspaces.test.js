import { posix } from 'node:path';
import t from 'tap';
import { makeRepo } from '../../support/repo.js';
import { loadSource } from '../../support/source.js';

const { javascript } = loadSource('runtime/stacks/javascript.ts');
const { openRepoFiles } = loadSource('runtime/config/repo-files.ts');

function filesOf(t, files) {
  const named = (name) => Object.keys(files).filter((path) => posix.basename(path) === name);
  return openRepoFiles(makeRepo(t, files).root, named);
}

const MEMBERS = {
  'packages/a/package.json': {
    name: 'a',
    dependencies: { '@x/b': '^1', renamed: 'workspace:c@*', ms: '2' },
    devDependencies: { d: 'workspace:../d', e: 'file:../../vendor/e/', f: 'link:../../f', far: 'file:../../../far' },
  },
  'packages/b/package.json': { name: '@x/b' },
  'packages/c/package.json': { name: 'c' },
  'packages/d/package.json': { name: 'd' },
  'packages/old/package.json': { name: 'ms' },
  'packages/a/test/fixtures/x/package.json': { name: 'x' },
};
const GLOBS = ['./packages/*', '!packages/old'];
const ROOTS = {
  npm: { 'package.json': { workspaces: GLOBS }, 'package-lock.json': '{}' },
  yarn: { 'package.json': { workspaces: { packages: GLOBS } }, 'yarn.lock': '' },
  bun: { 'package.json': { workspaces: GLOBS }, 'bun.lock': '', 'package-lock.json': '{}' },
  pnpm: { 'package.json': {}, 'pnpm-workspace.yaml': `packages: ${JSON.stringify(GLOBS)}\n` },
};

for (const [manager, root] of Object.entries(ROOTS)) {
  t.test(`a workspace of ${manager}`, async (t) => {
    const files = filesOf(t, { ...root, ...MEMBERS });
    const { dependsOn, tools, install } = javascript.describe('packages/a', files);
    t.strictSame(dependsOn.sort(), ['../far', 'f', 'packages/b', 'packages/c', 'packages/d', 'vendor/e']);
    t.strictSame(tools, [{ name: 'node' }, { name: manager }]);
    t.equal(install.dir, '.');
    t.equal(javascript.describe('packages/b', files).install, install);
    t.equal(javascript.describe('packages/old', files).install.dir, 'packages/old');
    t.strictSame(javascript.workspaceMembers(files), ['packages/a', 'packages/b', 'packages/c', 'packages/d']);
  });
}

t.test("a package's name, and what its build may write", async (t) => {
  const files = filesOf(t, {
    'package.json': { workspaces: ['p/*'] },
    'base.json': '{ "compilerOptions": { "declarationDir": "typings/all", }, } // Saved by a person.\n',
    'p/settings/package.json': { name: '@x/settings' },
    'p/settings/lib.json': { compilerOptions: { outDir: `$\{configDir}/esm`, tsBuildInfoFile: 'loses' } },
    'p/published/package.json': {
      name: '@x/published',
      main: './lib/index.js',
      bin: { tool: 'cli.js' },
      exports: { './*': { import: './es/*.mjs' }, './none': null },
      files: ['assets/**/*.css', '*.md', '!secret', '.', 'types/', '../outside'],
    },
    'p/compiled/package.json': { scripts: { build: 'npm run compile', compile: 'tsc -p tsconfig.cjs.json' } },
    'p/compiled/tsconfig.json': { extends: ['@x/settings/lib', '../../base', './cache.json'] },
    'p/compiled/cache.json': { compilerOptions: { tsBuildInfoFile: '.cache/info' } },
    'p/compiled/tsconfig.cjs.json': { compilerOptions: { outDir: 'cjs/' }, references: [{ path: '../bundled' }] },
    'p/bundled/package.json': { scripts: { build: 'esbuild --outdir=www && next build', dev: 'x --outdir=no' } },
    'p/bundled/tsconfig.json': { compilerOptions: { outDir: 'its-own' } },
  });
  const outputsOf = (name) =>
    [...new Set(Object.values(javascript.describe(`p/${name}`, files).outputs).flat())]
      .sort()
      .join(' ')
      .replaceAll(`p/${name}/`, '');
  t.equal(javascript.describe('p/published', files).packageName, '@x/published');
  t.equal(outputsOf('published'), 'assets cli.js dist es lib lib/index.js types');
  t.equal(outputsOf('compiled'), '.cache/info cjs dist esm tsconfig.cjs.tsbuildinfo tsconfig.tsbuildinfo typings/all');
  t.equal(outputsOf('bundled'), '.next dist its-own next-env.d.ts out tsconfig.tsbuildinfo www');
});

t.test('the work grows in step with the number of members', async (t) => {
  const callsFor = (count) => {
    const members = Array.from({ length: count }, (_, n) => [
      `p/${n}/package.json`,
      { name: `m${n}`, dependencies: { m0: '*' } },
    ]);
    let calls = 0;
    const get = (files, name) => {
      calls++;
      return files[name];
    };
    const files = new Proxy(filesOf(t, { 'package.json': { workspaces: ['p/*'] }, ...Object.fromEntries(members) }), {
      get,
    });
    for (let n = 0; n < count; n++) javascript.describe(`p/${n}`, files);
    return calls;
  };
  t.ok(callsFor(500) <= callsFor(50) * 10);
});
