/**
 * Groups nodes that depend on each other in a cycle, with each group after those it depends on (Tarjan's algorithm,
 * on a stack of its own so that a long chain cannot overflow the call stack).
 */
export function dependencyGroups(edges: Map<string, string[]>): string[][] {
  const groups: string[][] = [];
  const open: string[] = [];
  // Infinity marks a node that is already in a group.
  const lowest = new Map<string, number>();
  const path: { node: string; position: number; unvisited: string[] }[] = [];
  const enter = (node: string): void => {
    lowest.set(node, open.length);
    path.push({ node, position: open.length, unvisited: [...(edges.get(node) ?? [])] });
    open.push(node);
  };
  for (const start of edges.keys()) {
    if (!lowest.has(start)) enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top.unvisited.at(-1);
      if (next === undefined) {
        path.pop();
        if (lowest.get(top.node) !== top.position) continue;
        const group = open.splice(top.position);
        for (const member of group) lowest.set(member, Infinity);
        groups.push(group.sort());
      } else if (lowest.has(next)) {
        lowest.set(top.node, Math.min(lowest.get(top.node) as number, lowest.get(next) as number));
        top.unvisited.pop();
      } else enter(next);
    }
  }
  return groups;
}

/** A way round a cycle, from the first of `starts` that is in one. */
export function cycleThrough(starts: string[], edges: Map<string, string[]>): string[] | undefined {
  const cycles = dependencyGroups(edges).filter(([first = '', second]) => second || edges.get(first)?.includes(first));
  const cycleOf = (node: string): string[] | undefined => cycles.find((group) => group.includes(node));
  const start = starts.find(cycleOf);
  if (start === undefined) return undefined;
  const trail = [start];
  while (new Set(trail).size === trail.length) {
    trail.push(edges.get(trail.at(-1) as string)?.find((need) => cycleOf(start)?.includes(need)) as string);
  }
  return trail;
}
