/** Paths in this product are relative to the repo root and use `/`. The root itself is `.`. */
export const ROOT = '.';

export function inDir(dir: string, name: string): string {
  return dir === ROOT ? name : `${dir}/${name}`;
}

/** What every path under `dir` starts with. */
export function prefixOf(dir: string): string {
  return inDir(dir, '');
}

export function parentOf(path: string): string {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? ROOT : path.slice(0, slash);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** `name` may be `*.ext`, for every name that ends so. */
export function isNamed(path: string, name: string): boolean {
  return name.startsWith('*') ? path.endsWith(name.slice(1)) : nameOf(path) === name;
}

/** True for `dir` itself too. */
export function isWithin(path: string, dir: string): boolean {
  return dir === ROOT || (path.startsWith(dir) && (path.length === dir.length || path[dir.length] === '/'));
}

export function relativeTo(dir: string, path: string): string {
  return path.slice(prefixOf(dir).length);
}

/** The folders above `path`, nearest first, ending with the root. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let at = path; at !== ROOT; at = parentOf(at)) folders.push(parentOf(at));
  return folders;
}

/** Tells whether a path is one of these, or under one. */
export function withinAny(paths: Iterable<string>): (path: string) => boolean {
  const all = new Set(paths);
  return (path) => all.has(path) || foldersAbove(path).some((folder) => all.has(folder));
}
