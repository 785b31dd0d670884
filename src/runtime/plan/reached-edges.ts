import { dependencyGroups } from '../config/dependency-order.js';
import type { App, Project } from '../model/project.js';
import type { Reach } from '../model/reach.js';

/** The apps that one reaches though no manifest says so. */
export interface ReachedApps {
  /** These come before it, as its declared dependencies do. */
  before: string[];
  /** These need it in turn, so only its tests can wait for them. */
  inCycle: string[];
}

export type AppsReached = Pick<Reach, 'apps' | 'mentioned'>;

/** The apps with each after those that it needs or reaches. A cycle is cut at a mere mention, and else at an import. */
export function orderWithReach(
  { apps, gates }: Project,
  reachOf: (app: App) => AppsReached | undefined,
): Map<App, ReachedApps> {
  const byId = new Map(apps.map((app) => [app.id, app]));
  const declared = new Map([
    ...apps.map((app): [string, string[]] => [app.id, [...app.needs, ...app.gates]]),
    ...gates.map((gate): [string, string[]] => [gate.name, gate.restsOn]),
  ]);
  const reached = (id: string, withMentions = true): string[] => {
    const app = byId.get(id);
    const { apps: all = [], mentioned = [] } = (app && reachOf(app)) ?? {};
    return all.flatMap(([other]) =>
      app?.needs.includes(other) || (!withMentions && mentioned.includes(other)) ? [] : other,
    );
  };
  const extraEdges = [reached, (id: string) => reached(id, false), () => []];
  const inOrder = (ids: string[], level: number): string[] => {
    const extra = extraEdges[level];
    if (!extra || ids.length === 1) return ids;
    const members = new Set(ids);
    const edgesOf = (id: string): string[] =>
      [...(declared.get(id) ?? []), ...extra(id)].filter((to) => members.has(to));
    return dependencyGroups(new Map(ids.map((id) => [id, edgesOf(id)]))).flatMap((group) => inOrder(group, level + 1));
  };
  const hasExtraEdges = apps.some(({ id }) => reached(id).length > 0);
  const ordered = new Map<App, ReachedApps>();
  for (const app of hasExtraEdges ? inOrder([...declared.keys()], 0).flatMap((id) => byId.get(id) ?? []) : apps) {
    const isEarlier = (id: string): boolean => ordered.has(byId.get(id) as App);
    const ids = reached(app.id);
    ordered.set(app, { before: ids.filter(isEarlier), inCycle: ids.filter((id) => !isEarlier(id)) });
  }
  return ordered;
}
