import t from 'tap';
import {
  adopt,
  assertFaultsFail,
  assertFormats,
  assertPassesThenSkips,
  assertRow,
} from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { workflow } from './support.js';

const SUM = 'export const sum = (a: number, b: number) => a + b;\n';
const FILES = {
  'deno.json': '{ "workspace": ["./sum"] }\n',
  'sum/deno.json': '{}\n',
  'sum/mod.ts': SUM,
  'sum/mod_test.ts': `import { sum } from "./mod.ts";
Deno.test("sums", () => {
  if (sum(1, 2) !== 3) throw new Error("wrong");
});\n`,
};
const prepare = (repo) => Object.assign(repo.env, { DENO_NO_UPDATE_CHECK: '1', DENO_DIR: `${repo.outside}/deno` });

t.test('with no checks of its own, only changed files are formatted and linted', needs('deno'), async (t) => {
  const repo = adopt(t, { ...FILES, 'sum/old.ts': 'var  unused = 1\n' }, { prepare });
  assertPassesThenSkips(t, repo, '.');
  assertFormats(t, repo, '.', { path: 'sum/new.ts', messy: 'export  const a=1', tidy: 'export const a = 1;\n' });
  assertFaultsFail(t, repo, '.', {
    lint: { 'sum/new.ts': 'export const a: string = 1;\n' },
    test: { 'sum/mod.ts': SUM.replace('+', '-') },
  });
});

t.test("its CI's commands are the steps", needs('deno'), async (t) => {
  const ci = workflow('deno fmt --check', 'deno lint --rules-exclude=no-var', 'deno test --allow-env');
  const repo = adopt(
    t,
    { ...FILES, ...ci, 'sum/env_test.ts': 'export var home = Deno.env.get("HOME");\n' },
    { prepare },
  );
  assertPassesThenSkips(t, repo, '.');
  assertRow(t, repo, '.', { edits: { 'sum/new.ts': 'debugger;\n' }, row: 'FAIL lint' });
  assertRow(t, repo, '.', {
    edits: { 'sum/new.ts': 'export  {}' },
    env: { CI: 'true' },
    row: 'FAIL files were rewritten',
  });
});
