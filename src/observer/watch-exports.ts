import { EXPORT_FUNCTION } from './live-code.js';
import type { Reads } from './session.js';
import type { Foreign } from './wrap.js';

const PARAMETERS = /^'use strict';async \(([^)]*)\)=>\{\{/;

/**
 * For a worker. Gives the module's function, changed so that it logs each export when that is first read. Undefined
 * for a module that this does not work for.
 */
export function watchingExports(reads: Reads, code: string, file: string, start: Foreign): Foreign {
  const { ctx, environment } = (globalThis as Foreign).__vitest_worker__ ?? {};
  const at = PARAMETERS.exec(code)?.[1]?.split(',').indexOf(EXPORT_FUNCTION) ?? -1;
  const [part, path] = [reads.running(), reads.inRepo(file)];
  if (at < 0 || !environment || !part || !path || /\?|node_modules\//.test(path)) return undefined;
  const place = [ctx.projectName, environment.viteEnvironment ?? (environment.transformMode === 'ssr' ? 'ssr' : '')];
  const note = (...name: string[]): void => reads.note('uses', path, part, JSON.stringify([...place, name]));
  note();
  return (...args: Foreign[]) => {
    const define = args[at];
    args[at] = (name: string, read: () => unknown) => {
      let isNoted = false;
      return define(name, () => {
        if (!isNoted) note(name);
        isNoted = true;
        return read();
      });
    };
    return start(...args);
  };
}
