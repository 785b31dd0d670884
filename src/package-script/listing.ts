import { readFileSync } from 'node:fs';
import { foldersAbove } from '../runtime/model/paths.js';
import { UserError } from '../runtime/model/user-error.js';

/** `package_script` pipes `git ls-files -z` into this descriptor, and adds the mark once git has succeeded. */
const LISTING = 3;
const END_MARK = '//';

/** The app's files outside these folders. They are read at the first call, so a step that needs none needs no git. */
export function listedFiles(leftOut: string[]): () => string[] {
  const folders = new Set(leftOut);
  let files: string[] | undefined;
  const read = (): string[] => {
    const paths = readFileSync(LISTING, 'utf8').split('\0');
    if (paths.pop() !== END_MARK) throw new UserError('git could not list the files. Run git ls-files to see why');
    // A file with a conflict is listed more than once, and a nested repository as a folder.
    return [...new Set(paths)].filter(
      (path) => !path.endsWith('/') && !foldersAbove(path).some((at) => folders.has(at)),
    );
  };
  return () => {
    files ??= read();
    return files;
  };
}

/** What `changed_files` printed, which `package_script` puts on this descriptor when it is asked to. */
const CHANGED = 4;

export function changedFiles(): string[] {
  const lines = readFileSync(CHANGED, 'utf8').split('\n').filter(Boolean);
  return lines.map((line) => line.slice('./'.length).replaceAll('\x02', '\n'));
}
