export interface MakeRule {
  target: string;
  /** Its prerequisites and its recipe. */
  body: string;
}

// Not `.PHONY: lint`'s `lint`, a recipe's line, `lint := x` or `lint: FLAGS = x`.
const RULE = /^(?!\t)([^:=#\n]+):(?![^;#\n]*=)(.*(?:\n\t.*)*)/gm;
const INCLUDE = /^ *[-s]?include[ \t]([^#\n]*)/gm;

function wordsOf(text: string): string[] {
  return text.trim().split(/\s+/);
}

/**
 * The rules of a Makefile and of the files that it includes. Read, not asked of make: even `make -qp` runs every
 * `$(shell …)` and may remake included files.
 */
export function makeRules(makefile: string, read: (path: string) => string | undefined): MakeRule[] {
  const files = new Set([makefile]);
  const rules: MakeRule[] = [];
  for (const file of files) {
    const text = (read(file) ?? '').replace(/^\uFEFF|\\\r?\n/g, ' ').replaceAll('\r\n', '\n');
    for (const [, names = ''] of text.matchAll(INCLUDE)) for (const name of wordsOf(names)) files.add(name);
    for (const [, targets = '', body = ''] of text.matchAll(RULE)) {
      for (const target of wordsOf(targets)) rules.push({ target, body });
    }
  }
  return rules;
}
