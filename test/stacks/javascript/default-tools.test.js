import t from 'tap';
import {
  adopt,
  assertFaultsFail,
  assertFormats,
  assertPassesThenSkips,
  assertRow,
  assertRunsInEveryShell,
  assertSoundScripts,
  assertTakesPaths,
} from '../../support/stack-contract.js';
import {
  assertRerunChangesNothing,
  BROKEN_SIGN,
  INSTALLS,
  manifest,
  SIGN,
  signTest,
  UNCOVERED_SIGN,
} from './support.js';

const typed = (code) => code.replace('(n)', '(n: number): number');
const TYPESCRIPT = {
  'web/package.json': manifest('web'),
  'web/src/index.ts': 'export { sign } from "./sign.js";\n',
  'web/src/sign.ts': typed(SIGN),
  'web/src/sign.test.ts': signTest('bun:test'),
  'web/README.md': '* left   as it is\n',
};

/** Tabs, single quotes and no semicolons. */
const restyled = (code) => code.replaceAll('  ', '\t').replaceAll('"', "'").replaceAll(';', '');
const JAVASCRIPT = {
  'package.json': manifest('tool'),
  'src/sign.js': restyled(SIGN),
  'test/sign.test.js': restyled(signTest('node:test', '../src/sign.js')),
  'notes.md': '* left   as it is\n',
};

t.test('the scripts', async (t) => {
  await assertSoundScripts(t, adopt(t, TYPESCRIPT), 'web');
  await assertSoundScripts(t, adopt(t, JAVASCRIPT), '.');
});

t.test('TypeScript with no tools gets bun, Biome and tsc', INSTALLS, async (t) => {
  const repo = adopt(t, TYPESCRIPT, { args: ['--yes'] });
  t.strictSame(repo.git('diff', '--name-only', '--diff-filter=M', 'HEAD~'), 'web/package.json');
  t.ok(repo.has('web/bun.lock'));
  assertPassesThenSkips(t, repo, 'web');
  assertRerunChangesNothing(t, repo);
  assertFaultsFail(t, repo, 'web', {
    format: { 'web/src/index.ts': 'export {{\n' },
    lint: { 'web/src/index.ts': 'const unused = 1;\nexport {};\n' },
    build: { 'web/src/index.ts': 'export const n: number = "one";\n' },
    test: { 'web/src/sign.ts': typed(BROKEN_SIGN) },
    install: { 'web/package.json': manifest('web', { dependencies: { ms: '2' } }) },
  });
  const tidy = `// Tidy.\n${typed(SIGN)}`;
  assertFormats(t, repo, 'web', { path: 'web/src/sign.ts', messy: tidy.replace('n < 0', 'n<0'), tidy });
  const changed = (edits, row, says) => assertRow(t, repo, 'web', { phase: 'changed', edits, row, says });
  changed({ 'web/src/sign.ts': typed(UNCOVERED_SIGN) }, 'FAIL coverage', /src\/sign\.ts/);
  changed({ 'web/src/[slug].ts': 'export const slug = 1;\n' }, 'FAIL no test', /src\/\[slug\]\.test\.ts/);
  changed({ 'web/src/types.ts': 'export interface Sign {\n  value: number;\n}\n' }, 'PASS');
  const unloading = 'import { test } from "bun:test";\n\ntest("nothing", () => {});\n';
  changed({ 'web/src/idle.ts': 'export const idle = 1;\n', 'web/src/idle.test.ts': unloading }, 'FAIL coverage');
  assertTakesPaths(t, repo, 'web', 'lint', {
    good: ['web/src/sign.ts', 'web/README.md'],
    bad: { 'web/src/(a b)/-bad.ts': 'debugger;\n' },
  });
  assertTakesPaths(t, repo, 'web', 'test', {
    good: ['web/src/sign.test.ts', 'web/README.md'],
    bad: { 'web/src/bad.test.ts': 'throw new Error("bad");\n' },
  });
  await assertRunsInEveryShell(t, repo, 'web');
});

t.test('JavaScript with no tools gets Biome in its own style, and c8', INSTALLS, async (t) => {
  const repo = adopt(t, JAVASCRIPT, { args: ['--yes'] });
  t.ok(repo.has('package-lock.json'));
  assertPassesThenSkips(t, repo, '.');
  assertRerunChangesNothing(t, repo);
  assertFaultsFail(t, repo, '.', {
    lint: { 'src/zero.js': 'debugger\n' },
    build: { 'src/zero.js': 'export const pattern = /(?<a>.)\\k<b>/\n' },
    test: { 'src/sign.js': restyled(BROKEN_SIGN) },
  });
  const edits = { 'src/sign.js': restyled(UNCOVERED_SIGN) };
  assertRow(t, repo, '.', { phase: 'changed', edits, row: 'FAIL coverage', says: /src\/sign\.js.*lines: .*[56]/ });
  assertRow(t, repo, '.', { phase: 'changed', edits: { 'src/sign.js': `// Fine.\n${restyled(SIGN)}` }, row: 'PASS' });

  await t.test('a worktree inside it is left alone', async (t) => {
    repo.git('worktree', 'add', '-q', 'trees/one');
    const messy = 'debugger ;throw new Error( "another branch" )\n';
    repo.write({ 'trees/one/test/sign.test.js': messy });
    assertRow(t, repo, '.', { args: ['--force'], row: 'PASS' });
    t.equal(repo.read('trees/one/test/sign.test.js'), messy);

    const env = { PATH: `${repo.path('node_modules/.bin')}:${repo.env.PATH}` };
    const borrowed = repo.run(repo.path('trees/one/bin/_root/lint'), [], { env });
    t.match(borrowed, { status: 127, stderr: /^biome is not installed in this checkout\. Run bin\/dependencies.*\n$/ });
  });
  await assertRunsInEveryShell(t, repo, '.');
});
