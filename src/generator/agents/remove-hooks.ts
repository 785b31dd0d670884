import { findNodeAtLocation, type Node, parseTree, stripComments } from 'jsonc-parser';
import type { Agent } from '../../runtime/hooks/agent/agents.js';
import { HOOK_NAMES, hookCommand } from '../../runtime/hooks/agent/descriptors.js';
import { wiredHandlers, withoutMark } from '../../runtime/hooks/agent/settings-text.js';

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
