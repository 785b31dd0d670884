import { dependencyGroups } from '../config/dependency-order.js';
import type { App, Project } from '../model/project.js';

/** The apps that one imports though no manifest says so. */
export interface ReachedApps {
  /** These come before it, as its declared dependencies do. */
  before: string[];
  /** These need it in turn, so only its tests can wait for them. */
  inCycle: string[];
}

/** The apps with each after those that it needs or reaches. `reachedBy` gives the ids of the latter. */
export function orderWithReach({ apps, gates }: Project, reachedBy: (app: App) => string[]): Map<App, ReachedApps> {
  const reached = new Map(apps.map((app) => [app, reachedBy(app).filter((id) => !app.needs.includes(id))]));
  const byId = new Map(apps.map((app) => [app.id, app]));
  const rank = new Map(apps.map((app, index) => [app, index]));
  const edges = new Map([
    ...apps.map((app): [string, string[]] => [app.id, [...app.needs, ...app.gates, ...(reached.get(app) ?? [])]]),
    ...gates.map((gate): [string, string[]] => [gate.name, gate.needs]),
  ]);
  const ordered = new Map<App, ReachedApps>();
  for (const group of dependencyGroups(edges)) {
    const members = new Set(group);
    const inOrder = group.flatMap((id) => byId.get(id) ?? []).sort((a, b) => Number(rank.get(a)) - Number(rank.get(b)));
    for (const app of inOrder) {
      const ids = reached.get(app) ?? [];
      ordered.set(app, { before: ids.filter((id) => !members.has(id)), inCycle: ids.filter((id) => members.has(id)) });
    }
  }
  return ordered;
}
