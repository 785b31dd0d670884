import { diffArrays } from 'diff';
import type { Test } from 'tap';
import { addedCode } from '../../src/runtime/coverage/added-code.js';
import type { Hunk } from '../../src/runtime/git/file-content.js';

function hunksOf(before: string, after: string): Hunk[] {
  const hunks: Hunk[] = [{ removed: [], added: [] }];
  let [old, now] = [0, 0];
  for (const { added, removed, value } of diffArrays(before.split('\n'), after.split('\n'))) {
    const [olds, nows] = [added ? [] : value.map(() => ++old), removed ? [] : value.map(() => ++now)];
    if (added) hunks.at(-1)?.added.push(...nows);
    else if (removed) hunks.at(-1)?.removed.push(...olds);
    else hunks.push({ removed: [], added: [] });
  }
  return hunks;
}

const TS = `import { tax } from './tax';
interface Cart {
  items: number[];
}
export function total(cart: Cart) {
  const sum = cart.items.reduce((a, b) => a + b, 0);
  log('total', sum);
  return tax(sum, {
    rate: 2,
  });
}
`;
const PY = `import os

def total(cart):
    amount = sum(cart.items)
    log('total', amount)
    return amount
`;
const RB = "require 'set'\ndef total(cart)\n  cart.sum\nend\n";
const TEXTS = { ts: TS, py: PY, rb: RB };

/** The language, a piece of its text, and what replaces that. The lines that are new say so. */
const CASES: Record<string, [keyof typeof TEXTS, string, string]> = {
  'a fix': ['ts', 'a + b, 0', 'a + b, 1'],
  'a line replaced by one unlike it': ['py', 'return amount', 'raise Empty()'],
  'a comment and a blank line': ['ts', '  log(', '\n  // Why.\n  /* a\n  b() */\n  log('],
  'a docstring': ['py', '(cart):\n', '(cart):\n    r"""Adds up.\n\n    total(cart)\n    """\n'],
  imports: ['ts', 'interface', "import {\n  a,\n  b\n} from 'c';\nconst d = require('d');\ninterface"],
  'imports in Python': ['py', 'import os', 'import os\nfrom a import (\n    b,\n)\nif TYPE_CHECKING:\n    import c'],
  'a require in Ruby': ['rb', 'def', "require_relative 'a'\ndef"],
  types: ['ts', '[];\n}', '[];\n  find(a: string): void;\n}\nexport type Id =\n  | string\n  | number;'],
  'a record type': ['py', 'def', 'class Row(TypedDict):\n    name: str\n\ndef'],
  'one more property': ['ts', 'rate: 2,', 'rate: 2,\n    round: up(),'],
  'a statement over more lines': [
    'ts',
    '.reduce((a, b) => a + b, 0);',
    '\n    .reduce(\n      (a, b) => a + b,\n      0\n    )',
  ],
  'a moved line': [
    'py',
    "    amount = sum(cart.items)\n    log('total', amount)",
    '    log("total", amount)\n    amount = sum(cart.items)',
  ],
  'a statement': ['ts', '  log(', '  isNew();\n  log('],
  'a statement beside a fix': [
    'py',
    'return amount',
    'if is_new(amount, cart):\n        return is_new()\n    return amount + 1',
  ],
  'a copy of an old line': ['rb', '  cart.sum', '  cart.sum\n  cart.sum # new'],
  'a function': ['py', 'def', 'def is_new():\n    return is_new\n\ndef'],
  'a callback among old arguments': ['ts', 'rate: 2,', 'rate: 2,\n    done: () => isNew(),'],
  'a body that is written anew': [
    'py',
    PY.slice(PY.indexOf('    amount')),
    '    new_a()\n    new_b()\n    new_c()\n    new_d()\n',
  ],
};

export function test(t: Test): void {
  for (const [name, [language, piece, replacement]] of Object.entries(CASES)) {
    for (const end of ['\n', '\r\n']) {
      const before = TEXTS[language].replaceAll('\n', end);
      const after = TEXTS[language].replace(piece, replacement).replaceAll('\n', end);
      const expected = after.split('\n').flatMap((line, at) => (/new/i.test(line) ? at + 1 : []));
      const found = [...addedCode(before, after, `a.${language}`, hunksOf(before, after))].sort((a, b) => a - b);
      t.strictSame({ isEdited: before !== after, found }, { isEdited: true, found: expected }, name);
    }
  }
}
