import t from 'tap';
import { otherVersion } from '../support/toolchain.js';
import { adoptWorkspace, after, assertRuns, INSTALLS } from './support.js';

const MONEY = `const RATE = 1;
const half = (n) => n / 2;
export const fee = () => RATE;
export function tax() {
  return half(2);
}
export class Till {
  total() {
    return 1;
  }
}
export function unused() {
  return 1;
}
function open() {
  globalThis.opened = 1;
}
open();
`;

function files(journal) {
  const test = (name, value) => ({
    [`app/${name}.test.js`]: `import fs from 'node:fs';
import { expect, test } from 'vitest';
import * as lib from 'lib';
fs.appendFileSync(${JSON.stringify(journal)}, '${name}\\n');
test('${name}', () => expect(${value}).toBe(1));\n`,
  });
  return {
    'lib/package.json': { name: 'lib', version: '1.0.0', type: 'module', exports: './index.js' },
    'lib/index.js': "export * from './money';\n",
    'lib/money.js': MONEY,
    'app/package.json': { name: 'app', type: 'module', scripts: { test: 'vitest run' }, dependencies: { lib: '*' } },
    ...test('fee', 'lib.fee()'),
    ...test('tax', "lib['t' + 'ax']()"),
    ...test('till', 'new lib.Till().total() * globalThis.opened'),
    ...test('names', 'Object.keys(lib).length / 4'),
    ...test('text', "Number(fs.readFileSync(['..', 'l' + 'ib', 'mon' + 'ey.js'].join('/'), 'utf8').length > 0)"),
  };
}

const ALL = 'fee names tax text till';

function assertRunsOnlyUsers(t, vitest, PATH) {
  const repo = adoptWorkspace(t, { vitest }, files, { PATH, args: ['--coverage', 'off'] });
  const edit = (from, to) => after(repo, { 'lib/money.js': repo.read('lib/money.js').replace(from, to) });
  assertRuns(t, after(repo, {}), ALL, 'at first, all');
  const unused = edit('unused() {', 'unused() {\n  tax();');
  assertRuns(t, unused, 'text', 'for a function that none calls, only the test that reads the file');
  t.match(unused.stdout, /PASS {2}app .*1 of 5 test files/);
  assertRuns(t, edit('RATE = 1', 'RATE = 2 - 1'), ALL, 'what runs on load counts for all');
  assertRuns(t, edit('n / 2', 'n / 4'), 'tax text', 'a helper of an export that is reached by a computed name', 1);
  assertRuns(t, edit('n / 4', 'n * 0.5'), 'tax text', 'the others keep their passes');
  assertRuns(t, edit('total() {', 'total() {\n    fee();'), 'text till', 'a method');
  assertRuns(t, edit('opened = 1', 'opened = 2'), ALL, 'a function that is called on load', 1);
  repo.write({ 'lib/money.js': MONEY });
  assertRuns(t, edit('open();', 'open();\nexport function more() {}'), ALL, 'a new export', 1);
  repo.write({ 'lib/money.js': MONEY });
  t.equal(edit('unused() {', 'unused() {\n  /(/;').status, 1, 'a syntax error where nothing runs');
  repo.write({ 'lib/money.js': MONEY.replace('unused() {', 'unused() {\n  fee();') });
  t.equal(after(repo, { 'lib/money.mjs': 'export const fee = () => 2;\n' }).status, 1, 'an edit beside a new namesake');
}

const newest = otherVersion('node-24', 'node');
t.test('Vitest 4', INSTALLS, async (t) => assertRunsOnlyUsers(t, '4'));
t.test('Vitest 5', newest.options, async (t) => assertRunsOnlyUsers(t, '5', newest.PATH));
