import { pathToFileURL } from 'node:url';
import t from 'tap';
import { excerpt } from './support.js';

const files = [
  'README.md',
  'web/README.md',
  'web/Makefile',
  'web/src/a.ts',
  'web/src/(shop)/[id]/my page.tsx',
  'web/src/café.ts',
  'web/main_test.go',
  'web/card/main_test.go',
  'web/Sources/Kit/Deep/Cart.swift',
  'web/one/twin.rb',
  'web/two/twin.rb',
  'shared/b.ts',
];

const CASES = {
  'from where the step ran': ['src/a.ts:1:2 and ./src/a.ts(3,4)', 'web/src/a.ts:1:2 and web/src/a.ts(3,4)'],
  'the nearer of two files': ['README.md:1: typo', 'web/README.md:1: typo'],
  'from a workspace above': [' --> web/src/a.ts:1:2', ' --> web/src/a.ts:1:2'],
  'in a sibling': ['../shared/b.ts:1', 'shared/b.ts:1'],
  'with spaces and brackets': ['at f (src/(shop)/[id]/my page.tsx:1:2)', 'at f (web/src/(shop)/[id]/my page.tsx:1:2)'],
  'with no extension': ['make: *** [Makefile:2: all] Error 1', 'make: *** [web/Makefile:2: all] Error 1'],
  'in a traceback': ['File "src/café.ts", line 3', 'File "web/src/café.ts", line 3'],
  'from a package below': ['main_test.go:4: no\nFAIL\texample.com/web/card\t0.1s', 'web/card/main_test.go:4: no'],
  'by module and name': ['Kit/Cart.swift:4: Fatal error', 'web/Sources/Kit/Deep/Cart.swift:4: Fatal error'],
  'not when two files could be meant': ['twin.rb:1: no', 'twin.rb:1: no'],
  'not a quoted value': ["expected 'src/a.ts' to be empty", "expected 'src/a.ts' to be empty"],
  'not a host': ['GET http://example.com:80/src/a.ts', 'GET http://example.com:80/src/a.ts'],
};

for (const [name, [printed, shown]] of Object.entries(CASES)) {
  t.test(name, async (t) => t.equal(excerpt(t, printed, { files, dir: 'web' })[0], shown));
}

t.test('absolute paths and URLs under the checkout', async (t) => {
  const output = (root) => `${root}/README.md:1\n(${pathToFileURL(`${root}/web/src/café.ts`)}:1:2)\n${root}-2/a.ts:1`;
  const shown = excerpt(t, output, { files, dir: 'web', checkout: 'my $& (1).copy' });
  t.strictSame(shown.slice(0, 2), ['README.md:1', '(web/src/café.ts:1:2)']);
  t.match(shown[2], /^\/.*copy-2\/a\.ts:1$/);
});
