import { isDeepStrictEqual } from 'node:util';
import { applyEdits, modify } from 'jsonc-parser';
import { Document, isCollection, isMap, isScalar, isSeq, type Node, parseDocument, Scalar } from 'yaml';

/** Sets the value at `path`, or with `append` adds these items to the list there. */
export type Edit = { path: string[]; value: unknown } | { path: string[]; append: unknown[] };

const STYLE = { lineWidth: 0, flowCollectionPadding: false };

/** A value that is followed by a comment in YAML. */
export function commented(value: string | number | boolean, comment: string): Scalar {
  return Object.assign(new Scalar(value), { comment: ` ${comment.replace(/\s+/g, ' ')}` });
}

export function toYaml(value: unknown): string {
  return new Document(value, { aliasDuplicateObjects: false }).toString(STYLE);
}

function nest(path: string[], value: unknown): unknown {
  return path.reduceRight((inner, key) => new Map([[key, inner]]), value);
}

function parse(text: string): Document {
  return parseDocument(text, { merge: true });
}

/** Adds lines after a block collection's last item, at its indentation. */
function insertInto(text: string, node: Node, value: unknown, gap: string): string {
  const [start = 0, end = 0] = node.range ?? [];
  const indent = ' '.repeat(start - (text.lastIndexOf('\n', start - 1) + 1));
  const at = text.indexOf('\n', end - 1) + 1;
  return text.slice(0, at) + gap + toYaml(value).replace(/^(?=.)/gm, indent) + text.slice(at);
}

/** The edit as a change to a few lines, which leaves every other byte alone. Undefined for flow style and the like. */
function splice(text: string, edit: Edit): string | undefined {
  const document = parse(text);
  const depth = edit.path.findLastIndex((_, index) => document.hasIn(edit.path.slice(0, index + 1))) + 1;
  const node = document.getIn(edit.path.slice(0, depth), true);
  const rest = edit.path.slice(depth);
  const value = 'append' in edit ? edit.append : edit.value;
  if (isScalar(node) && rest.length === 0 && node.range && !('append' in edit)) {
    return text.slice(0, node.range[0]) + toYaml(value) + text.slice(text.indexOf('\n', node.range[1]) + 1);
  }
  if (!isCollection(node) || node.flow || isMap(node) === (rest.length === 0)) return undefined;
  return insertInto(text, node, nest(rest, value), depth === 0 ? '\n' : '');
}

/** The edit made through the parser, which keeps comments but may change spacing. */
function rewrite(text: string, edit: Edit): Document {
  const document = parse(text);
  const list = document.getIn(edit.path);
  if ('append' in edit && isSeq(list)) {
    for (const item of edit.append) list.add(document.createNode(item));
    return document;
  }
  const depth = edit.path.findIndex((_, index) => !isMap(document.getIn(edit.path.slice(0, index))));
  const path = depth < 0 ? edit.path : edit.path.slice(0, depth);
  const node = document.createNode(nest(edit.path.slice(path.length), 'append' in edit ? edit.append : edit.value));
  if (path.length === 0) document.contents = node;
  else document.setIn(path, node);
  return document;
}

function editYaml(text: string, edit: Edit): string {
  const rewritten = rewrite(text, edit);
  const spliced = splice(text, edit);
  const reread = parse(spliced ?? '');
  const agrees = reread.errors.length === 0 && isDeepStrictEqual(reread.toJS(), rewritten.toJS());
  return spliced !== undefined && agrees ? spliced : rewritten.toString(STYLE);
}

function editJson(text: string, edit: Edit): string {
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length };
  const set = (json: string, path: (string | number)[], value: unknown) =>
    applyEdits(json, modify(json, path, new Document(value).toJS(), { formattingOptions }));
  if (!('append' in edit)) return set(text, edit.path, edit.value);
  return edit.append.reduce<string>((json, item) => set(json, [...edit.path, -1], item), text);
}

/** Keeps the file's comments, layout, line ends and byte-order mark. */
export function applyDataEdits(saved: string, isJson: boolean, edits: Edit[]): string {
  const mark = saved.startsWith('\uFEFF') ? '\uFEFF' : '';
  const plain = saved
    .slice(mark.length)
    .replaceAll('\r\n', '\n')
    .replace(/(?<!\n)$/, '\n');
  const edited = edits.reduce(isJson ? editJson : editYaml, plain);
  return mark + (saved.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited);
}
