import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { commit, GENERATOR, settle } from './fixtures.js';
import { git, put } from './make-repo.js';
import { isOnPath, run, WORK } from './measure.js';
import { compare, excess, printRow } from './table.js';

const APPS = {
  TypeScript: {
    needs: 'bun',
    source: ['src/pay.ts', 'export function pay(cents: number): number {\n  return cents;\n}\n', '//'],
    files: {
      'package.json': { name: 'shop', private: true, type: 'module' },
      'src/pay.test.ts':
        'import { expect, test } from "bun:test";\nimport { pay } from "./pay";\n\ntest("pays", () => {\n  expect(pay(1)).toBe(1);\n});\n',
    },
    byHand: [
      'node_modules/.bin/biome check --write --linter-enabled=false src/pay.ts',
      'node_modules/.bin/biome check src/pay.ts',
      'bun test --coverage ./src/pay.test.ts',
    ],
  },
  Python: {
    needs: 'uv',
    source: ['shop/pay.py', 'def pay(cents):\n    return cents\n\n', '#'],
    files: {
      'pyproject.toml': '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.9"\n',
      'shop/__init__.py': '',
      'tests/test_pay.py': 'from shop.pay import pay\n\n\ndef test_pay():\n    assert pay(1) == 1\n',
    },
    byHand: [
      'uv run ruff format shop/pay.py',
      'uv run ruff check shop/pay.py',
      'COVERAGE_FILE=.snuff/coverage uv run python -m pytest --cov=shop --cov-branch tests/test_pay.py',
    ],
  },
};

export function realTools() {
  for (const [name, { needs, source, files, byHand }] of Object.entries(APPS)) {
    const work = `\`bin/changed\` with real tools, ${name}`;
    if (!isOnPath(needs)) {
      printRow(work, '', '', '', `${needs} is not on PATH`, '');
      continue;
    }
    const [cwd, [path, text, comment]] = [join(WORK, name), source];
    rmSync(cwd, { recursive: true, force: true });
    for (const [file, content] of Object.entries({ ...files, [path]: text })) put(cwd, file, content);
    git(cwd, 'init', '-q');
    run({ cwd, argv: [...GENERATOR, '--yes'] });
    run({ cwd, argv: ['bin/ci'] });
    commit(cwd);
    settle(cwd);
    const before = () => appendFileSync(join(cwd, path), `${comment} ${process.hrtime.bigint()}\n`);
    const typed = { name: 'the same commands by hand', cwd, argv: ['sh', '-c', byHand.join(' && ')], before };
    compare(work, { cwd, argv: ['bin/changed'], before, expect: /PASS/ }, [[typed, excess]]);
  }
}
