import { type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import { type Edit, editJson, keepingLineEnds } from '../../state/edit-text.js';
import type { Agent } from './agents.js';
import { DESCRIPTORS, type HookName, hookCall, listItem } from './descriptors.js';
import { HARNESSES } from './harnesses.js';
import { type Entry, type Handler, handlersOf, unusable } from './wiring.js';

/** A space keeps every offset as it is. */
export function withoutMark(text: string): string {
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
export function wiredHandlers(agent: Agent, text: string, hook: HookName, call = hookCall(hook)): Handler[] {
  const handlers = handlersOf(
    HARNESSES[agent].settings,
    parseSettings(agent, text),
    `${DESCRIPTORS[agent].events[hook]}`,
  );
  return handlers.filter(({ command }) => new RegExp(`snuff\\b.* (${call})\\b`).test(command));
}

export function withEdits(text: string, edits: Edit[]): string {
  return edits.length === 0 ? text : keepingLineEnds(text, (json) => edits.reduce(editJson, json));
}

/** Adds `item` unless a handler makes the call already. Everything else stays, comments too. */
export function withHook(
  agent: Agent,
  text: string,
  hook: HookName,
  item = listItem(agent, hook),
  call?: string,
): string {
  const { events, grouped } = DESCRIPTORS[agent];
  const event = events[hook];
  if (!event || wiredHandlers(agent, text, hook, call).length > 0) return text;
  const { version, hooks } = parseSettings(agent, text) as { version?: unknown; hooks?: Entry | null };
  const edits: Edit[] = grouped || version !== undefined ? [] : [{ path: ['version'], value: 1 }];
  if (hooks?.[event]) edits.push({ path: ['hooks', event], append: [item] });
  else edits.push(hooks ? { path: ['hooks', event], value: [item] } : { path: ['hooks'], value: { [event]: [item] } });
  const edited = withEdits(parseTree(withoutMark(text)) ? text : `${text.trim() && `${text}\n`}{}`, edits);
  // Of two equal keys an edit takes the first, and a reader the last.
  if (wiredHandlers(agent, edited, hook, call).length === 0)
    throw unusable(HARNESSES[agent].settings, 'has a key twice');
  return edited;
}
