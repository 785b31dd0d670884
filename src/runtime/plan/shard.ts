import { dependencyGroups } from '../config/dependency-order.js';
import { UserError } from '../model/user-error.js';
import type { Plan } from './plan.js';

/**
 * The part of a plan that `--shard i/n` names. A plan lists every check, selected or not, and only their names and
 * `needs` count here, so machines with other passes, changes or locales agree.
 */
export function shardOf(plan: Plan, shard: string): Plan {
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(shard)?.map(Number) ?? [];
  if (index < 1 || index > count)
    throw new UserError(`--shard is "${shard}". Give i/n with i from 1 to n, such as 2/4`);
  const checks = plan.checks.map(({ check, gate }) => ({ id: check.id, needs: gate?.needs ?? [] }));
  // With every edge going both ways, a cycle is a gate with all that it needs and all that needs those.
  const edges = new Map(checks.map(({ id, needs }) => [id, [...needs]]));
  for (const { id, needs } of checks) for (const need of needs) edges.get(need)?.push(id);
  const groups = dependencyGroups(edges).sort((a, b) => b.length - a.length || (`${a[0]}` < `${b[0]}` ? -1 : 1));
  const shards = groups.slice(0, count).map((): string[] => []);
  for (const group of groups) shards.reduce((least, one) => (one.length < least.length ? one : least)).push(...group);
  const ids = new Set(shards[index - 1]);
  return { ...plan, checks: plan.checks.filter(({ check }) => ids.has(check.id)) };
}
