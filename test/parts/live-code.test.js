import { parse } from 'acorn';
import t from 'tap';
import { loadSource } from '../support/source.js';

const { LiveCode, EXPORT_FUNCTION } = loadSource('observer/live-code.ts');

/** Whether `EDIT` counts for a test that has read these of the exports `a` and `b`. */
function counts(body, used) {
  const code = ['a', 'b'].map((name) => `${EXPORT_FUNCTION}("${name}", () => ${name});\n`).join('') + body;
  return new LiveCode(code, parse(code, { ecmaVersion: 'latest' })).textFor(used).includes('EDIT');
}

for (const body of [
  'function b() { EDIT }',
  'const b = () => EDIT;',
  'class b { x = EDIT; static y() {} }',
  'function helper() { EDIT } const b = helper;',
  'const helper = () => EDIT; const b = { list: [helper, 1], get x() {} };',
]) {
  t.strictSame([counts(body, ['a']), counts(body, ['b'])], [false, true], `only for its users: ${body}`);
}

for (const body of [
  'const b = EDIT;',
  'const b = later, c = "EDIT"; const later = 1;',
  'const b = (() => EDIT)();',
  'const b = { [EDIT]: 1 };',
  'const b = { ...EDIT };',
  'const b = [...EDIT];',
  'const { b } = { get b() { EDIT } };',
  'class b extends EDIT {}',
  'class b { static x = EDIT }',
  'class b { static { EDIT } }',
  'class b { [EDIT]() {} }',
  'function b() { EDIT } register(b);',
  'function b() { EDIT } function a() { return helper } const helper = () => b();',
  'function b() { EDIT } function a(name) { return eval(name) }',
  'function b() { EDIT } function a() { \\u0062() }',
]) {
  t.ok(counts(body, ['a']), `also for the users of another export: ${body}`);
}
