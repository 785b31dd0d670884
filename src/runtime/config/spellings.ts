// Apps and gates accept each other's keys. The rest of the code sees one spelling of each.
import { expand } from 'brace-expansion';
import type { AppEntry, GateEntry, Manifest, Written } from './manifest-schema.js';

type WrittenApp = NonNullable<Written['apps']>[string];
type WrittenGate = NonNullable<Written['gates']>[number];

/** Undefined when neither is given, since an absent key and an empty list may mean different things. */
function joined(first: string[] | undefined, second: string[] | undefined): string[] | undefined {
  return first || second ? [...(first ?? []), ...(second ?? [])] : undefined;
}

/** Gitignore has no braces. Expanding would also take the backslashes out of a pattern that has none. */
export function withoutBraces(pattern: string): string[] {
  return /\{.*,.*\}/.test(pattern) ? expand(pattern) : [pattern];
}

/** A glob starts at the manifest's folder, and its brackets are plain text. */
function globAsGitignore(glob: string): string {
  return glob.replace(/[[\]]/g, '\\$&').replace(/^(!?)(?:\.?\/)?/, '$1/');
}

/** A gitignore pattern with no `/` before its end matches at any depth. */
function gitignoreAsGlob(pattern: string): string {
  return (pattern.slice(0, -1).includes('/') ? pattern : pattern.replace(/^!?/, '$&**/')).replace(/\\([[\]])/g, '$1');
}

function variablesOf(env: WrittenApp['env']): Pick<AppEntry, 'env' | 'envNames'> {
  return Array.isArray(env) ? { envNames: env } : { env };
}

/** Drops the keys with no value, so that they do not hide a default. */
function defined<T extends object>(entry: T): T {
  return Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined)) as T;
}

function appOf({ inputs, paths, tools, requires, env, untested, ...rest }: WrittenApp): AppEntry {
  return defined({
    ...rest,
    ...variablesOf(env),
    inputs: joined(inputs, paths?.map(globAsGitignore)),
    requires: joined(tools, requires),
    untested: untested?.flatMap(withoutBraces),
  });
}

function gateOf({ inputs, paths, tools, requires, env, ...rest }: WrittenGate): GateEntry {
  return defined({
    ...rest,
    ...variablesOf(env),
    paths: joined(paths, inputs?.map(gitignoreAsGlob)),
    requires: joined(tools, requires),
  });
}

export function inOneSpelling({ apps, gates, inert, ...rest }: Written): Manifest {
  return defined({
    ...rest,
    apps: apps && Object.fromEntries(Object.entries(apps).map(([dir, app]) => [dir, appOf(app)])),
    gates: gates?.map(gateOf),
    inert: inert?.flatMap(withoutBraces),
  });
}
