import { Script } from 'node:vm';
import { digest } from '../model/digest.js';
import { readUntraced, statOf } from '../state/disk.js';
import { readMemoBytes, writeMemoBytes } from '../state/memo.js';
import { stampOf } from '../state/stamp.js';

/**
 * Has the runtime's other files load with the bytecode that an earlier run of the same command compiled. Returns a
 * function that stores it, to be called once the command has run.
 */
export function useCodeCache(entry: NodeJS.Module, stateDir: string, command: string): () => void {
  // V8 checks only its own version, and crashes on the bytecode of another build of that version.
  const node = `${process.execPath} ${stampOf(statOf(process.execPath))}`;
  const plainRequire = entry.require.bind(entry);
  const parts = new Map<string, { exports: unknown }>([['./main', entry]]);
  const uncached = new Map<string, Script>();
  entry.require = (id: string): unknown => {
    if (!id.startsWith('./')) return plainRequire(id);
    if (!parts.has(id)) {
      const filename = `${entry.path}/${id.slice(2)}`;
      const source = readUntraced(filename).toString();
      const name = `code-${digest(`${id} ${command} ${node}`)}`;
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
