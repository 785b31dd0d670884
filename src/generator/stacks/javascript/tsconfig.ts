import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { parentOf } from '../../../runtime/model/paths.js';
import { fieldsOf } from '../../../runtime/stacks/javascript-workspace.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';

export const TSCONFIG = 'tsconfig.json';

/** For TypeScript that has been run without one, as bun and Node allow; `strict` would fail code that works. */
export const STARTER_TSCONFIG = {
  compilerOptions: {
    target: 'esnext',
    module: 'preserve',
    moduleResolution: 'bundler',
    jsx: 'preserve',
    allowImportingTsExtensions: true,
    strict: false,
    noEmit: true,
  },
};

export interface Tsconfig {
  path: string;
  fields: Record<string, unknown>;
}

/** The file at `path`, then those that it extends by a relative path. */
export function tsconfigChain(path: string, files: RepoFiles, seen = new Set<string>()): Tsconfig[] {
  const text = seen.has(path) || path.startsWith('../') ? undefined : files.text(path);
  if (text === undefined) return [];
  seen.add(path);
  const fields = fieldsOf(parse(text, [], { allowTrailingComma: true }));
  const bases = [fields.extends].flat().filter((base): base is string => String(base).startsWith('.'));
  const pathOf = (base: string): string => posix.join(parentOf(path), base.endsWith('.json') ? base : `${base}.json`);
  return [{ path, fields }, ...bases.flatMap((base) => tsconfigChain(pathOf(base), files, seen))];
}

export function compilerOption(chain: Tsconfig[], name: string): unknown {
  return chain.map(({ fields }) => fieldsOf(fields.compilerOptions)[name]).find((value) => value !== undefined);
}
