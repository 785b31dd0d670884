import { posix } from 'node:path';
import { inDir, isWithin } from '../../../runtime/model/paths.js';
import { pathsFrom } from '../../../runtime/stacks/manifest-values.js';
import type { OwnCheck } from '../../checks/own-check.js';
import type { OwnCall } from './recipe.js';

/** Splits `-chdir=infra` and the like into the option and what may be a path. */
function pathIn(word: string, cwd: string): [option: string, path: string | undefined] {
  const [, option = '', value = ''] = /^(-[\w-]+=)?(.*)/s.exec(word) ?? [];
  return [option, value.startsWith('-') ? undefined : pathsFrom(cwd, [value])[0]];
}

/** The checks that are about the app in `dir` alone, and can be run from there. Of a matrix, one leg is enough. `nested` is relative to it. */
export function ownCalls(checks: OwnCheck[], dir: string, nested: string[]): OwnCall[] {
  const firstLegs = new Map(checks.toReversed().map(({ stepKey, leg }) => [stepKey, leg]));
  return checks.flatMap((check) => {
    const { cwd, words } = check;
    if (check.leg !== firstLegs.get(check.stepKey) || (check.followsServer && check.kind === 'test')) return [];
    const names = (folder: string): boolean =>
      words.some((word) => {
        const [, path] = pathIn(word, cwd);
        return path !== undefined && isWithin(path, folder);
      });
    if (check.files || words.some((word) => /\$|\{files\}/.test(word))) return [];
    if (nested.some((folder) => names(inDir(dir, folder)))) return [];
    if (cwd === dir) return [{ check, argv: words }];
    if (!isWithin(dir, cwd) || !names(dir)) return [];
    const fromApp = (word: string): string => {
      const [option, path] = pathIn(word, cwd);
      const isPath = path !== undefined && (isWithin(path, dir) || /^[\w.][^:]*\//.test(word));
      return isPath ? option + (posix.relative(`/${dir}`, `/${path}`) || '.') : word;
    };
    return [{ check, argv: words.map(fromApp) }];
  });
}
