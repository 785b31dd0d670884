import t from 'tap';
import { loadSource } from '../support/source.js';

const { differOnlyInComments } = loadSource('runtime/plan/inert-comments.ts');

const INERT = [
  ['a.ts', 'a();\n', '\n  // Why.\na();\n\n'],
  ['a.ts', '/**\n * Old.\n */\na();', '/**\n * New, and\n * longer.\n */\r\na();\r\n'],
  ['a.js', 'a("it\'s"); // `\nb();\n', 'a("it\'s"); // `\n// Why.\nb();\n'],
  ['a.rs', "fn a<'x>() { '\"'; }\n", "fn a<'x>() { '\"'; }\n// Why.\n"],
  ['a.py', 'x = """a"""\n', 'x = """a"""\n# Why.\n'],
  ['a.css', 'a {}\n', '/* Why. */\na {}\n'],
  ['a.sh', '#!/bin/sh\nls\n', '#!/bin/sh\n# Why.\nls\n'],
  ['a.yml', 'a: 1\n', '# Why.\na: 1\n'],
];

const REAL = [
  ['a.ts', 'a();\n', '// a();\n'],
  ['a.ts', 'a();\n', '/*\na();\n*/\n'],
  ['a.ts', '/* x */ a();\n', '/* x */ b();\n'],
  ['a.ts', '/* x */ a(); /* y */\n', '/* x */ b(); /* y */\n'],
  ['a.ts', 'a = 1\n * 2\n', 'a = 1\n * 3\n'],
  ['a.ts', 'a(`\n// one\n`);\n', 'a(`\n// two\n`);\n'],
  ['a.ts', 'a(`\n`);\n', 'a(`\n\n`);\n'],
  ['a.ts', ...['one', 'two'].map((word) => `a(\`x \${\`\n// ${word}\n\`}\`);\n`)],
  ['a.ts', 'class A {\n#a = 1\n}\n', 'class A {\n#a = 2\n}\n'],
  ['a.ts', 'a();\n', '// @ts-expect-error\na();\n'],
  ['a.ts', 'a();\n', '/* eslint-disable */\na();\n'],
  ['a.ts', '// eslint-disable-next-line\na();\n', '// eslint-disable-next-line\n\na();\n'],
  ['a.go', 'package a\n', '//go:build linux\npackage a\n'],
  ['a.go', 'a := `\\`\nb := `\n// one\n`\n', 'a := `\\`\nb := `\n// two\n`\n'],
  ['a.rs', '/// assert!(true);\nfn a() {}\n', '/// assert!(false);\nfn a() {}\n'],
  ['a.rs', 'a("\n// one\n");\n', 'a("\n// two\n");\n'],
  ['a.py', 'a = """\n# one\n"""\n', 'a = """\n# two\n"""\n'],
  ['a.py', 'a()\n', '# type: ignore\na()\n'],
  ['a.sh', '#!/bin/sh\n', '#!/bin/bash\n'],
  ['a.sh', 'cat <<END\n# one\nEND\n', 'cat <<END\n# two\nEND\n'],
  ['a.sh', 'ls \\\n  -l\n', 'ls \\\n# Why.\n  -l\n'],
  ['a.yml', 'a: |\n  # one\n', 'a: |\n  # two\n'],
  ['a.css', '#a {}\n', '#b {}\n'],
  ['a.md', '# One\n', '# Two\n'],
];

for (const [expected, cases] of [
  [true, INERT],
  [false, REAL],
]) {
  for (const [path, before, after] of cases) {
    t.equal(differOnlyInComments(path, before, after), expected, `${path}: ${JSON.stringify(after)}`);
  }
}
