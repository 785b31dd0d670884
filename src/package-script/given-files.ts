import { inDir, isWithin } from '../runtime/model/paths.js';
import { shellQuote } from '../runtime/model/shell-quote.js';
import { pathFrom } from '../runtime/stacks/javascript-steps/package.js';
import type { Exclusion } from '../runtime/tools/javascript/tool.js';
import type { Request } from './request.js';

/** Well under what any system allows a command line. */
const MOST_ARGUMENT_BYTES = 100_000;

export const FIXTURE = /(?:^|\/)fixtures\/|__fixtures__\//;

/** The app's files that are wanted, under the paths given or in the whole app. */
export function givenFiles({ app, paths, isFile }: Request, isWanted: (path: string) => boolean): string[] {
  const exact = new Set(paths);
  const folders = paths.filter((path) => !isFile(path));
  const isGiven = (file: string): boolean =>
    paths.length === 0 || exact.has(file) || folders.some((folder) => isWithin(file, folder));
  return app.ownFiles().filter((file) => isGiven(file) && isWanted(file) && isFile(file));
}

/** A path in the app, from the folder in which the step's commands run. */
export function fromRunFolder({ app, plan }: Request, path: string): string {
  return plan.runsIn ? inDir(pathFrom(plan.runsIn.dir, app.dir), path) : path;
}

/** The files as arguments, in as many lists as it takes. The `./` keeps a name from being read as a flag. */
export function asArguments(request: Request, files: string[], literal = (path: string) => path): string[][] {
  const lists: string[][] = [];
  let room = 0;
  for (const file of files) {
    const word = shellQuote(literal(`./${fromRunFolder(request, file)}`));
    if (room <= 0) {
      lists.push([]);
      room = MOST_ARGUMENT_BYTES;
    }
    lists.at(-1)?.push(word);
    room -= Buffer.byteLength(word) + 1;
  }
  return lists;
}

/** The arguments that keep a tool out of these folders. */
export function excluding(folders: string[], exclusion: Exclusion | undefined): string[] {
  if (!exclusion) return [];
  const [before, after] = exclusion;
  return folders.map((folder) => shellQuote(before + folder.replace(/[()[\]{}*?+]/g, '\\$&') + after));
}
