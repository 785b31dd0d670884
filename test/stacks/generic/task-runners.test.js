import t from 'tap';
import { adopt, assertFaultsFail, assertPassesThenSkips, assertRow } from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';

const C = {
  '.gitignore': '*.o\nout/\n',
  'calc/Makefile': `all: out/calc
out/calc: main.o sum.o
\tmkdir -p out && $(CC) -o $@ main.o sum.o
test:
\tout/calc
fmt:
\techo rewritten > sum.c
install: all
\tcp out/calc /usr/local/bin
`,
  'calc/main.c': '#include "three.h"\nint sum(int, int);\nint main(void) { return sum(1, 2) != THREE; }\n',
  'calc/sum.c': 'int sum(int a, int b) { return a + b; }\n',
  'calc/three.h': '#define THREE 3\n',
};

t.test('a folder with only a Makefile is judged as a fresh clone would be', needs('make', 'cc'), async (t) => {
  const repo = adopt(t, C);
  assertPassesThenSkips(t, repo, 'calc');
  // No rule names the header.
  assertRow(t, repo, 'calc', { phase: 'changed', edits: { 'calc/three.h': '#define THREE 4\n' }, row: 'FAIL test' });
  assertRow(t, repo, 'calc', { edits: { 'calc/sum.c': null }, row: 'FAIL build' });
  const { output } = assertRow(t, repo, 'calc', { edits: { 'calc/three.h': '#define THREE (3)\n' }, row: 'PASS' });
  t.notMatch(output, 'backups');
});

t.test('a folder with only a justfile', needs('just'), async (t) => {
  const repo = adopt(t, {
    'tool/justfile': 'lint:\n    sh -n tool.sh\n\ntest *flags:\n    sh tool.sh | grep -q "$(cat ../greeting.txt)"\n',
    'tool/tool.sh': 'echo hello\n',
    'greeting.txt': 'hello\n',
  });
  assertPassesThenSkips(t, repo, 'tool');
  assertFaultsFail(t, repo, 'tool', { lint: { 'tool/tool.sh': 'if\n' }, test: { 'greeting.txt': 'bye\n' } });
});
