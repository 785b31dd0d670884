import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { digest } from '../model/digest.js';
import { readMemoBytes, writeMemoBytes } from '../state/memo.js';

/**
 * Has the runtime's other files load with the bytecode that an earlier run of the same command compiled. Returns a
 * function that stores it, to be called once the command has run.
 */
export function useCodeCache(entry: NodeJS.Module, stateDir: string, command: string): () => void {
  const plainRequire = entry.require.bind(entry);
  const parts = new Map<string, { exports: unknown }>([['./main', entry]]);
  const uncached = new Map<string, Script>();
  entry.require = (id: string): unknown => {
    if (!id.startsWith('./')) return plainRequire(id);
    if (!parts.has(id)) {
      const filename = `${entry.path}/${id.slice(2)}`;
      const source = readFileSync(filename, 'utf8');
      const name = `code-${digest(`${id} ${command}`)}`;
      const cachedData = readMemoBytes(stateDir, name);
      const script = new Script(`(function(module,require,__dirname){${source}\n})`, { filename, cachedData });
      if (!cachedData || script.cachedDataRejected) uncached.set(name, script);
      const part = { exports: {} };
      parts.set(id, part);
      script.runInThisContext()(part, entry.require, entry.path);
    }
    return parts.get(id)?.exports;
  };
  return () => {
    for (const [name, script] of uncached) writeMemoBytes(stateDir, name, script.createCachedData());
  };
}
