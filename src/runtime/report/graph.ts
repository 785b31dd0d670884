import { printable } from './terminal.js';

export interface GraphNode {
  name: string;
  kind: 'app' | 'gate';
  needs: string[];
}

export function graphLines(nodes: GraphNode[]): string[] {
  return nodes.map(({ name, kind, needs }) =>
    printable(`${name}${kind === 'gate' ? ' (gate)' : ''}${needs.length > 0 ? ` → ${needs.join(', ')}` : ''}`),
  );
}

/** Names appear only in labels, where anything that Mermaid or Markdown could act on is written as an entity. */
export function mermaidLines(nodes: GraphNode[]): string[] {
  const ids = new Map(nodes.map(({ name }, index) => [name, `n${index}`]));
  const boxes = nodes.map(({ name, kind }) => {
    const label = `"${name.replace(/[^\p{L}\d /.-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;
    return `  ${ids.get(name)}${kind === 'gate' ? `([${label}])` : `[${label}]`}`;
  });
  const arrows = nodes.flatMap(({ name, needs }) => needs.map((need) => `  ${ids.get(name)} --> ${ids.get(need)}`));
  return ['graph LR', ...boxes, ...arrows];
}
