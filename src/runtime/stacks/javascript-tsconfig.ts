import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { inDir, parentOf } from '../model/paths.js';
import { fieldsOf, manifestIn } from './javascript-workspace.js';
import { pathsFrom, stringsAt } from './manifest-values.js';
import type { PlainFiles } from './stack.js';

export const TSCONFIG = 'tsconfig.json';

export interface Tsconfig {
  path: string;
  fields: Record<string, unknown>;
}

/** Folders by package name. */
type Packages = Pick<Map<string, string>, 'get'>;

/** A project may be named by its folder. */
export function projectFile(path: string): string {
  return path.endsWith('.json') ? path : inDir(path, TSCONFIG);
}

/** The files that an `extends` may name. Only these packages are read. */
function basesFor(specifier: string, from: string, files: PlainFiles, packages: Packages): string[] {
  const spellings = (path: string): string[] => [path, `${path}.json`, posix.join(path, TSCONFIG)];
  if (specifier.startsWith('.')) return pathsFrom(parentOf(from), spellings(specifier));
  const [, name = '', inner] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
  const member = packages.get(name);
  if (!member) return [];
  const exported = stringsAt(fieldsOf(manifestIn(member, files).exports)[`.${inner}`], '');
  return pathsFrom(member, [...exported, ...spellings(`.${inner}`)]);
}

/** The file at `path`, then those that it extends, in the order in which their options win. */
export function tsconfigChain(
  path: string,
  files: PlainFiles,
  packages: Packages = new Map(),
  seen = new Set<string>(),
): Tsconfig[] {
  const text = seen.has(path) ? undefined : files.text(path);
  if (text === undefined) return [];
  seen.add(path);
  const fields = fieldsOf(parse(text, [], { allowTrailingComma: true }));
  const bases = stringsAt(fields, 'extends')
    .reverse()
    .flatMap((specifier) => basesFor(specifier, path, files, packages).find(files.has) ?? []);
  return [{ path, fields }, ...bases.flatMap((base) => tsconfigChain(base, files, packages, seen))];
}

export function compilerOption(chain: Tsconfig[], name: string): unknown {
  return chain.map(({ fields }) => fieldsOf(fields.compilerOptions)[name]).find((value) => value !== undefined);
}

/** An option that is a path, from the repo root. It is relative to the file that sets it, unless it says otherwise. */
export function compilerPath(chain: Tsconfig[], name: string): string | undefined {
  const setter = chain.find((config) => compilerOption([config], name) !== undefined);
  const value = compilerOption(chain, name);
  if (!setter || typeof value !== 'string') return undefined;
  const inConfigDir = value.replace(/^\$\{configDir\}/, '.');
  const base = inConfigDir === value ? setter : (chain[0] ?? setter);
  return pathsFrom(parentOf(base.path), [inConfigDir])[0];
}

/** The projects that the first file of the chain refers to, from the repo root. Each is a file or a folder. */
export function referencesOf([config]: Tsconfig[]): string[] {
  const paths = [config?.fields.references].flat().flatMap((entry) => stringsAt(entry, 'path'));
  return config ? pathsFrom(parentOf(config.path), paths) : [];
}
