import { isDeepStrictEqual } from 'node:util';
import { Document, isCollection, isMap, isNode, isScalar, isSeq, Scalar } from 'yaml';
import { parseYaml, type YamlSource } from '../../runtime/config/parse-data.js';
import { type Edit, editJson, type KeyPath, keepingLineEnds } from '../../runtime/state/edit-text.js';
import { prefersSingleQuotes } from './yaml-style.js';

const STYLE = { lineWidth: 0, flowCollectionPadding: false };

/** A value that is followed by a comment in YAML. */
export function commented(value: string | number | boolean, comment: string): Scalar {
  return Object.assign(new Scalar(value), { comment: ` ${comment.replace(/\s+/g, ' ')}` });
}

export function toYaml(value: unknown, singleQuote = false): string {
  return new Document(value, { aliasDuplicateObjects: false }).toString({ ...STYLE, singleQuote: singleQuote || null });
}

function nest(path: KeyPath, value: unknown): unknown {
  return path.reduceRight((inner, key) => new Map([[key, inner]]), value);
}

function parse(text: string): YamlSource {
  return parseYaml('snuff.yaml', text);
}

/** Counted from 0. */
function positionIn(source: YamlSource, offset: number): { line: number; column: number } {
  const [line = 0, column = 0] = source
    .place(offset)
    .split(':')
    .slice(1)
    .map((count) => Number(count) - 1);
  return { line, column };
}

/** The line after a block collection's last one, counting the comments that are indented within it. */
function lineAfter(lines: string[], last: number, column: number): number {
  const outside = lines.findIndex((line, at) => at > last && line.trim() !== '' && line.search(/\S/) <= column);
  return lines.slice(0, outside < 0 ? undefined : outside).findLastIndex((line) => line.trim() !== '') + 1;
}

/** The edit as a change to a few lines, which leaves every other byte alone. Undefined for flow style and the like. */
function splice(text: string, edit: Edit): string | undefined {
  const source = parse(text);
  const { document } = source;
  if (!document.contents && !('append' in edit)) return `${text}${text && '\n'}${toYaml(nest(edit.path, edit.value))}`;
  const depth = edit.path.findLastIndex((_, index) => document.hasIn(edit.path.slice(0, index + 1))) + 1;
  const node = document.getIn(edit.path.slice(0, depth), true);
  if (!isNode(node) || !node.range) return undefined;
  const rest = edit.path.slice(depth);
  const value = 'append' in edit ? edit.append : edit.value;
  const lines = text.split(/(?<=\n)/);
  const { line, column } = positionIn(source, node.range[0]);
  if (isScalar(node) && rest.length === 0 && !('append' in edit)) {
    return lines.with(line, `${lines[line]?.slice(0, column)}${toYaml(value)}`).join('');
  }
  if (!isCollection(node) || node.flow || isMap(node) === (rest.length === 0)) return undefined;
  const added = toYaml(nest(rest, value), prefersSingleQuotes([text])).replace(/^(?=.)/gm, ' '.repeat(column));
  const at = lineAfter(lines, positionIn(source, node.range[1] - 1).line, column);
  return lines.toSpliced(at, 0, depth === 0 ? `\n${added}` : added).join('');
}

function meaningOf(text: string): unknown {
  try {
    return parse(text).data;
  } catch {
    return undefined;
  }
}

/** The edit made through the parser, which keeps comments but may change spacing. */
function rewrite(text: string, edit: Edit): Document {
  const { document } = parse(text);
  const list = document.getIn(edit.path);
  if ('append' in edit && isSeq(list)) {
    for (const item of edit.append) list.add(document.createNode(item));
    return document;
  }
  const depth = edit.path.findIndex((key, index) => {
    const holder = document.getIn(edit.path.slice(0, index));
    return !(typeof key === 'number' ? isSeq(holder) : isMap(holder));
  });
  const path = depth < 0 ? edit.path : edit.path.slice(0, depth);
  const node = document.createNode(nest(edit.path.slice(path.length), 'append' in edit ? edit.append : edit.value));
  if (path.length === 0) document.contents = node;
  else document.setIn(path, node);
  return document;
}

function editYaml(text: string, edit: Edit): string {
  const rewritten = rewrite(text, edit);
  const spliced = splice(text, edit);
  return spliced !== undefined && isDeepStrictEqual(meaningOf(spliced), rewritten.toJS())
    ? spliced
    : rewritten.toString(STYLE);
}

/** The text without the lines of the entry at `path`. Undefined for flow style. */
function cutLines(source: YamlSource, text: string, path: KeyPath): string | undefined {
  const [parent, node] = [path.slice(0, -1), path].map((keys) => source.document.getIn(keys, true));
  const first = isMap(parent) ? parent.items.find(({ value }) => value === node)?.key : node;
  if (!isCollection(parent) || parent.flow || !isNode(first) || !first.range || !isNode(node) || !node.range)
    return undefined;
  const lines = text.split(/(?<=\n)/);
  const start = positionIn(source, first.range[0]).line;
  const end = positionIn(source, text.slice(0, node.range[1]).trimEnd().length - 1).line + 1;
  // A key at the top level was added after a blank line.
  const from = path.length === 1 && lines[start - 1] === '\n' ? start - 1 : start;
  return lines.toSpliced(from, end - from).join('');
}

/** Takes the entry at `path` out of a YAML file, and leaves the other lines alone where it can. */
export function withoutEntry(saved: string, path: KeyPath): string {
  return keepingLineEnds(saved, (text) => {
    const source = parse(text);
    const cut = cutLines(source, text, path);
    source.document.deleteIn(path);
    return cut !== undefined && isDeepStrictEqual(meaningOf(cut) ?? {}, source.document.toJS())
      ? cut
      : source.document.toString(STYLE);
  });
}

/** Keeps the file's comments, layout, line ends and byte-order mark. */
export function applyDataEdits(saved: string, isJson: boolean, edits: Edit[]): string {
  // As plain data, without the comments that only YAML can take.
  const asJson = (text: string, edit: Edit): string => editJson(text, new Document(edit).toJS());
  return keepingLineEnds(saved, (text) => edits.reduce(isJson ? asJson : editYaml, text));
}
