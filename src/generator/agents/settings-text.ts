import {
  findNodeAtLocation,
  type Node,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
  stripComments,
} from 'jsonc-parser';
import { type Agent, HARNESSES } from '../../runtime/hooks/agent/harnesses.js';
import { type Entry, type Handler, handlersOf, unusable } from '../../runtime/hooks/agent/wiring.js';
import { applyDataEdits, type Edit } from '../plan/edit-data.js';
import { DESCRIPTORS, HOOK_NAMES, type HookName, hookCommand, listItem } from './descriptors.js';

/** A space keeps every offset as it is. */
function withoutMark(text: string): string {
  return text.replace(/^\uFEFF/, ' ');
}

/** Comments are allowed. A trailing comma is not: a harness would refuse the file, and the hook would never run. */
export function parseSettings(agent: Agent, text: string): Entry {
  const errors: ParseError[] = [];
  const settings = parse(withoutMark(text), errors, { allowEmptyContent: true });
  const [error] = errors;
  if (!error) return settings === undefined ? {} : settings;
  const line = text.slice(0, error.offset).split('\n').length;
  throw unusable(`${HARNESSES[agent].settings}:${line}`, `is not valid JSON (${printParseErrorCode(error.error)})`);
}

/** The handlers that call this hook, as we wrote them or as someone has changed them. */
export function wiredHandlers(agent: Agent, text: string, hook: HookName): Handler[] {
  const handlers = handlersOf(HARNESSES[agent].settings, parseSettings(agent, text), DESCRIPTORS[agent].events[hook]);
  return handlers.filter(({ command }) => new RegExp(`snuff\\b.* hook ${hook}\\b`).test(command));
}

/** Adds the hook unless it is there. Everything else stays, comments too. */
export function withHook(agent: Agent, text: string, hook: HookName): string {
  if (wiredHandlers(agent, text, hook).length > 0) return text;
  const { events, grouped } = DESCRIPTORS[agent];
  const { version, hooks } = parseSettings(agent, text) as { version?: unknown; hooks?: Entry | null };
  const [event, item] = [events[hook], listItem(agent, hook)];
  const edits: Edit[] = grouped || version !== undefined ? [] : [{ path: ['version'], value: 1 }];
  if (hooks?.[event]) edits.push({ path: ['hooks', event], append: [item] });
  else edits.push(hooks ? { path: ['hooks', event], value: [item] } : { path: ['hooks'], value: { [event]: [item] } });
  const edited = applyDataEdits(parseTree(withoutMark(text)) ? text : `${text.trim() && `${text}\n`}{}`, true, edits);
  // Of two equal keys an edit takes the first, and a reader the last.
  if (wiredHandlers(agent, edited, hook).length === 0) throw unusable(HARNESSES[agent].settings, 'has a key twice');
  return edited;
}

/** Cuts out one item or property with its comma. The library's removal would take the comments around it too. */
function cut(text: string, node: Node): string {
  const siblings = node.parent?.children ?? [];
  const [previous, next] = [-1, 1].map((step) => siblings[siblings.indexOf(node) + step]);
  const commaAfter = ({ offset, length }: Node): number =>
    offset + length + stripComments(text.slice(offset + length), ' ').indexOf(',');
  const head = text.slice(0, node.offset);
  // The line break before it stays if it ends a comment.
  const start = /\/\/.*\s*$/.test(
    text.slice(previous ? previous.offset + previous.length : node.parent?.offset, node.offset),
  )
    ? head.replace(/\r?\n[ \t]*$/, (gap) => (/^[ \t,]*\r?\n/.test(text.slice(node.offset + node.length)) ? '' : gap))
    : head.trimEnd();
  const end = node.offset + node.length;
  if (next) return start + text.slice(end, commaAfter(node)) + text.slice(commaAfter(node) + 1);
  const comma = previous ? commaAfter(previous) : start.length;
  return start.slice(0, comma) + start.slice(comma + 1) + text.slice(end);
}

/** The handler, or the widest thing around it that would be left with no purpose. */
function extentOf(handler: Node): Node {
  const isOnlyAMatcher = (node: Node): boolean => node.type === 'property' && node.children?.[0]?.value === 'matcher';
  let node = handler;
  for (let outer = node.parent; outer?.parent; outer = node.parent) {
    if (outer.type !== 'property' && !outer.children?.every((it) => it === node || isOnlyAMatcher(it))) break;
    node = outer;
  }
  return node;
}

/** Takes out the handlers whose command is still the one that we wrote. */
export function withoutHooks(agent: Agent, text: string): string {
  for (const hook of HOOK_NAMES) {
    const ours = wiredHandlers(agent, text, hook).find(({ command }) => command === hookCommand(agent, hook));
    const node = ours && findNodeAtLocation(parseTree(withoutMark(text)) as Node, ours.keys);
    if (node) return withoutHooks(agent, cut(text, extentOf(node)));
  }
  return text;
}

/** Nothing is in it but what we add to a new file. */
export function isBare(text: string): boolean {
  return /^\{("version":1)?\}$/.test(text.replace(/\s/g, ''));
}
