import { join } from 'node:path';
import fc from 'fast-check';
import t from 'tap';
import { temporaryFolder } from '../support/repo.js';
import { excerpt, excerptOf } from './support.js';

t.test('a log that is missing, or shorter than its start, gives nothing', async (t) => {
  const root = temporaryFolder(t);
  t.strictSame(excerptOf({ path: join(root, 'gone.log'), start: 0, dir: '.', root }, {}), []);
  t.strictSame(excerpt(t, 'short', { start: 99 }), []);
});

t.test('colour, links, progress bars, CRLF, NULs and broken UTF-8', async (t) => {
  const text = '\x1b[31mred\x1b[0m\r\n10%\r50%\rdone\r\x1b[K\na\0b\tc\u202e\n\x1b]8;;http://x\x07link\x1b]8;;\x07\n';
  const shown = excerpt(t, Buffer.concat([Buffer.from(text), Buffer.from([0x61, 0xff])]));
  t.strictSame(shown, ['red', 'done', 'ab c', 'link', 'a\ufffd']);
});

t.test('one enormous line keeps both of its ends', async (t) => {
  const [line, ...rest] = excerpt(t, `Error: ${'😀'.repeat(1e6)} at a.ts:3`);
  t.match(line, /^Error: 😀+…😀+ at a\.ts:3$/u);
  t.ok(line.length <= 300);
  t.strictSame(rest, []);
});

t.test('any output gives a few short, plain lines', async (t) => {
  const pieces = [
    '\n',
    '\n',
    '\r',
    '\x1b[',
    '\0',
    '\x9b',
    ' ',
    'a.ts:1:2',
    'error: ',
    'FAIL ',
    '(fail)',
    '--- FAIL: a',
  ];
  const piece = fc.oneof(
    fc.constantFrom(...pieces, '=== RUN a', ' --> ', '━', '  1:2 ', 'file://%', '../', 'x'.repeat(200)),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const property = fc.property(fc.array(piece, { maxLength: 400, size: 'max' }), fc.nat(20), (parts, lines) => {
    const shown = excerpt(t, parts.join(''), { lines });
    return shown.length <= lines && shown.every((line) => line.length <= 300 && !/[\p{Cc}\p{Cs}]/u.test(line));
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 100 }));
});
