import { join, posix } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { pathToFileURL } from 'node:url';
import type { LogRange } from '../model/outcome.js';
import { foldersAbove, inDir } from '../model/paths.js';
import { childrenOf, statOf } from '../state/disk.js';

/** Marks a path that is already from the root. The lines hold no control characters of their own. */
const ROOTED = '\0';
/** Text up to the end of something that could be a file's name. */
const UP_TO_NAME = /.*?(?:\.\w+(?![^\s:(),'"`\]])|\w(?=:\d|: line ))/gy;
const MAX_FOLDERS = 2000;

function filesUnder(root: string, dir: string): string[] {
  const folders = [dir];
  const files: string[] = [];
  for (const folder of folders) {
    for (const entry of childrenOf(join(root, folder))) {
      if (/^(?:\.|(?:node_modules|target|vendor)$)/.test(entry.name)) continue;
      if (!entry.isDirectory()) files.push(inDir(folder, entry.name));
      else if (folders.length < MAX_FOLDERS) folders.push(inDir(folder, entry.name));
    }
  }
  return files;
}

/** For each shown line, the import path of the package that is next said to have failed. */
function packagesOf(shown: string[], all: string[]): Map<string, string> {
  const packages = new Map(shown.map((line) => [line, '']));
  let next = '';
  for (const line of all.toReversed()) {
    next = /^FAIL (\S{1,300}) \d/.exec(line)?.[1] ?? next;
    if (packages.has(line)) packages.set(line, next);
  }
  return packages;
}

/** Rewrites the paths in `shown`, which are some of `all`, to open from the repo root. Other text is left alone. */
export function withRootPaths(shown: string[], all: string[], { root, dir }: LogRange): string[] {
  let files: string[] | undefined;
  const packages = packagesOf(shown, all);
  const exists = (path: string) => statOf(join(root, path));

  // Tools print paths from where they ran, from a workspace above it, or from a package below it.
  function locate(path: string, line: string, isPlace: boolean): string | undefined {
    const parts = (isPlace && !path.includes('/') && packages.get(line)?.split('/')) || [];
    const below = parts.map((_, index) => posix.join(dir, ...parts.slice(index)));
    const bases = [...below, dir, ...(isPlace ? foldersAbove(dir) : [])];
    return bases.map((base) => posix.join(base, path)).find(exists);
  }

  /** For a tool that gives only a file's name, or its module and name. */
  function search(path: string): string | undefined {
    files ??= filesUnder(root, dir);
    const parts = path.split('/');
    const [only, another] = files.filter(
      (file) => `/${file}`.endsWith(`/${parts.at(-1)}`) && parts.every((part) => file.split('/').includes(part)),
    );
    return another ? undefined : only;
  }

  function rewrite(text: string, line: string, isPlace: boolean): string {
    if (text.includes(ROOTED)) return text;
    // A name may hold spaces and brackets, so every start is tried, the longest name first.
    const starts = [...text.matchAll(/(?<![^\s('"`[=])[^\s/]/g)].map(({ index }) => index).slice(-8);
    for (const start of starts) {
      // A quoted name with no line number is a value in a message.
      if (!isPlace && /['"`]/.test(text.charAt(start - 1))) continue;
      const path = text.slice(start);
      const found = locate(path, line, isPlace) ?? (isPlace && start === starts.at(-1) && search(path));
      if (found) return text.slice(0, start) + found;
    }
    return text;
  }

  const url = `${pathToFileURL(root)}/`;
  return shown.map((line) => {
    const marked = line
      .replace(/file:\/\/[^\s'"]+/g, (link) =>
        link.startsWith(url) ? ROOTED + percentDecoded(link.slice(url.length)) : link,
      )
      .replaceAll(`${root}/`, (prefix, at: number, whole: string) =>
        /[\w.]/.test(whole.charAt(at - 1)) ? prefix : ROOTED,
      );
    return marked
      .replace(UP_TO_NAME, (text, at: number) =>
        rewrite(text, line, /^(?::|\(|", line |: line )\d/.test(marked.slice(at + text.length))),
      )
      .replaceAll(ROOTED, '');
  });
}
