import t from 'tap';
import { excerpt, numbered } from './support.js';

const ERRORS = numbered(40, 'a.ts:#:1: error: wrong');

t.test('a short log is shown whole', async (t) => {
  t.strictSame(excerpt(t, 'one\n\n  two\n'), ['one', '  two']);
});

t.test('a log with no sign of an error gives its end', async (t) => {
  t.strictSame(excerpt(t, numbered(40, 'step #'), { lines: 2 }), ['step 39', 'step 40']);
});

t.test('logging that looks like an error does not push out the end', async (t) => {
  const shown = excerpt(t, `${numbered(40, 'error: retry #')}${numbered(20, 'step #')}cp: cannot stat x\n`);
  t.equal(shown[0], 'error: retry 1');
  t.equal(shown.at(-1), 'cp: cannot stat x');
});

t.test('diagnostics from an earlier command do not hide the last word', async (t) => {
  t.equal(excerpt(t, `${ERRORS}cp: cannot stat x\n`).at(-1), 'cp: cannot stat x');
});

t.test('a time of day is not a place', async (t) => {
  t.equal(excerpt(t, `${numbered(40, '12:30:# working')}out of disk\n`).at(-1), 'out of disk');
});

t.test('the limit holds, and the first error gets the first line', async (t) => {
  t.equal(excerpt(t, ERRORS).length, 15);
  for (const lines of [0, 1, 2, 5, 30]) {
    t.equal(
      `${excerpt(t, numbered(40, 'step #') + ERRORS, { lines }).join('\n')}\n`.trim(),
      numbered(lines, 'a.ts:#:1: error: wrong').trim(),
    );
  }
});

t.test('match keeps only matching lines, after ignore has dropped its own', async (t) => {
  const rules = { match: ['^step 1', 'step 20$'], ignore: ['1[0-7]'] };
  t.strictSame(excerpt(t, ERRORS + numbered(30, 'step #'), rules), ['step 1', 'step 18', 'step 19', 'step 20']);
  t.strictSame(excerpt(t, ERRORS, { match: ['absent'] }), []);
});

t.test('an ignored error makes room for the next', async (t) => {
  t.strictSame(excerpt(t, ERRORS, { ignore: [':1:1:'], lines: 1 }), ['a.ts:2:1: error: wrong']);
});

t.test('the output of earlier steps is left out', async (t) => {
  t.strictSame(excerpt(t, 'é: error\nmine\n', { start: Buffer.byteLength('é: error\n') }), ['mine']);
});
