import ts from 'typescript';

/** These do nothing where they stand. What runs is the statements inside them. */
function isInert(node) {
  const isDeclared = node.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.DeclareKeyword);
  return isDeclared || ts.isBlock(node) || ts.isImportDeclaration(node) || ts.isDeclarationStatement(node);
}

/** Where a probe goes in `node`, and the text around the code that it stands for. */
function siteIn(node, call) {
  if (ts.isArrowFunction(node) && !ts.isBlock(node.body)) {
    return { at: node.equalsGreaterThanToken, code: node.body, before: `(${call}, `, after: ')' };
  }
  // A label has to stay next to its loop.
  if (!ts.isStatement(node) || isInert(node) || ts.isLabeledStatement(node.parent)) return undefined;
  const isInList = 'statements' in node.parent;
  return { at: node, code: node, before: isInList ? `${call}; ` : `{ ${call}; `, after: isInList ? '' : ' }' };
}

/**
 * Puts a probe before each statement of a TypeScript source, and in each arrow function that has none. Probe N writes
 * the file `folder/N` as soon as a process first reaches it, so it needs no variable, no source map and no clean exit.
 * Returns the new text, and the line of each probe.
 */
export function withProbes(text, folder) {
  const source = ts.createSourceFile('source.ts', text, ts.ScriptTarget.Latest, true);
  const [lines, pieces] = [[], []];
  let copiedTo = 0;
  const insert = (position, piece) => {
    pieces.push(text.slice(copiedTo, position), piece);
    copiedTo = position;
  };
  const visit = (node, outer) => {
    const site = siteIn(node, `__probe(${lines.length})`);
    if (site) lines.push(source.getLineAndCharacterOfPosition(site.at.getStart()).line + 1);
    const around = [outer, site].filter((one) => one?.code === node);
    for (const { before } of around) insert(node.getStart(), before);
    ts.forEachChild(node, (child) => visit(child, site));
    for (const { after } of around) insert(node.end, after);
  };
  ts.forEachChild(source, visit);
  const probe = `
import { writeFileSync as __mark } from 'node:fs';
var __reached;
function __probe(id) {
  __reached ??= [];
  if (__reached[id]) return;
  __reached[id] = true;
  try { __mark(${JSON.stringify(`${folder}/`)} + id, ''); } catch {}
}
`;
  insert(text.length, probe);
  return { text: pieces.join(''), lines };
}

/** A source's lcov. The first probe of a line stands for the line, and any other is a branch. */
export function lcovOf(path, lines, isReached) {
  const rows = lines.map((line, id) => {
    const count = Number(isReached(id));
    return lines.indexOf(line) === id ? `DA:${line},${count}` : `BRDA:${line},0,${id},${count}`;
  });
  return [`SF:${path}`, ...rows, 'end_of_record\n'].join('\n');
}
