import { entriesAt } from '../stacks/manifest-values.js';
import { type Hoisting, isHoistedTool } from '../stacks/pnpm-hoisting.js';
import type { Lookup } from './graph.js';

/** Found by a search of `node_modules`, or chosen by a comment in a test or by a flag that a step adds. */
const PLUGIN =
  /(?:^|\/)prettier-plugin-|^(?:@prettier\/plugin-|jest-environment-|@vitest\/coverage-)|^(?:js|happy-)dom$/;
/** Ambient types, and the tools that a step starts with no script. */
const SEEN_WHEN_HOISTED =
  /^@types\/|^(?:typescript|tslib|eslint|prettier|@biomejs\/biome|ox(?:lint|fmt)|vitest|jest|c8)$/;
/** The part of a plugin's name that its tool lets settings leave out. */
const PLUGIN_PREFIX =
  /(?<=^|\/)(?:(?:eslint|babel|stylelint|jest)-)?(?:plugin|config|preset|import-resolver|formatter|runner|watch)(?:-|$)|^(?:postcss|remark|karma)-|-loader$/;
const PROGRAMS: Record<string, string> = { typescript: 'tsc', '@biomejs/biome': 'biome' };
const RUNTIMES = ['node', 'npm', 'pnpm', 'yarn', 'bun', 'bunx'];

const DEPENDENCY_FIELDS = ['peerDependencies', 'optionalDependencies', 'devDependencies', 'dependencies'];

/** The dependencies of every kind in a manifest, or in a lockfile's copy of one. */
export function declaredIn(manifest: unknown, fields = DEPENDENCY_FIELDS): [name: string, range: unknown][] {
  return fields.flatMap((field) => entriesAt(manifest, field));
}

export function keysAt(data: unknown, key: string): string[] {
  return entriesAt(data, key).map(([name]) => name);
}

/** The peers of a package. One that is optional may be listed only as that. */
export function peersOf(entry: unknown): string[] {
  return [...keysAt(entry, 'peerDependencies'), ...keysAt(entry, 'peerDependenciesMeta')];
}

export function nodeLookup(hoisting: Hoisting, listsPrograms: boolean): Lookup {
  const isHoisted = (name: string): boolean => hoisting === 'all' || (hoisting === 'tools' && isHoistedTool(name));
  return {
    isHoisted,
    prefersMembers: hoisting !== 'all',
    isImplicit: (name) => PLUGIN.test(name) || (isHoisted(name) && SEEN_WHEN_HOISTED.test(name)),
    importsOf: (name) => [name, name.replace(/^@types\/(.+)__/, '@$1/').replace(/^@types\//, '')],
    wordsOf: (name) => [name.replace(PLUGIN_PREFIX, '').replace(/\/$/, ''), PROGRAMS[name] ?? name],
    mustResolve: ({ programs }) =>
      listsPrograms ? [] : programs.filter((name) => isHoisted(name) && !RUNTIMES.includes(name)),
  };
}
