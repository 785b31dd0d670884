import t from 'tap';
import { adoptWorkspace, after, INSTALLS } from '../parts/support.js';

/** Only the root builds, and the app's test loads what that makes of the library. */
function builtByRoot(t, scripts, appScripts) {
  const files = () => ({
    'package.json': {
      name: 'root',
      private: true,
      workspaces: ['app', 'lib'],
      scripts: { build: 'tsc -p lib', ...scripts },
      devDependencies: { typescript: '5.9', jest: '29' },
    },
    'lib/package.json': { name: 'lib', version: '1.0.0', main: 'dist/index.js' },
    'lib/tsconfig.json': { compilerOptions: { outDir: 'dist', lib: ['es5'], types: [] }, include: ['src'] },
    'lib/src/index.ts': 'export const size = 1;\n',
    'app/package.json': { name: 'app', scripts: appScripts, dependencies: { lib: '*' } },
    'app/size.test.js': "test('size', () => expect(require('lib').size).toBe(1));\n",
  });
  const repo = adoptWorkspace(t, {}, files, { args: ['--coverage', 'off'] });
  const first = after(repo, {});
  t.equal(first.status, 0, 'green at first', { output: first.output });
  after(repo, { 'lib/src/index.ts': 'export const size = 2;\n' }, 'changed');
  t.match(after(repo, {}), { status: 1, stdout: /Received: 2/ }, 'no pass comes from the old build');
  t.equal(after(repo, { 'lib/src/index.ts': 'export const size = 1; // Again.\n' }, 'changed').status, 0);
  return first;
}

t.test('a root that builds in postinstall', INSTALLS, async (t) => {
  t.notMatch(builtByRoot(t, { postinstall: 'npm run build' }, { test: 'jest' }).stdout, 'only in this checkout');
});

t.test('a root that builds in pretest', INSTALLS, async (t) => {
  builtByRoot(t, { pretest: 'tsc -p lib', test: 'jest' }, {});
});
