import { isWithin, parentOf, relativeTo } from '../model/paths.js';
import type { Reach } from '../model/reach.js';

/** Markdown anywhere else is often content, which a framework finds by convention. */
const PAGE = /^(?:(?:docs?|\.[^/]+)\/.*|[^/]*)\.(?:md|rst|adoc)$/;
/** By its name, something that a person or an agent keeps for themselves. Other text files may be data. */
const NOTE =
  /^(?:docs?\/)?(?:[^/]*(?:notes?|todo|scratch|plan|draft)[^/.]*(?:\.txt|\.md)?|[^/]*\.(?:log|patch|diff))$/i;
const NOTICE = /(?:^|\/)(?:README|CHANGELOG|LICEN[CS]E|NOTICE|AUTHORS|AGENTS|CLAUDE)(?:\.(?:md|rst|txt))?$/;

export function isProse(dir: string, path: string): boolean {
  return [PAGE, NOTE, NOTICE].some((kind) => kind.test(relativeTo(dir, path)));
}

export function isNote(dir: string, path: string): boolean {
  return NOTE.test(relativeTo(dir, path));
}

/** A package's manifest may name it, and its build then needs it. */
export function isNotice(path: string): boolean {
  return NOTICE.test(path);
}

/** Whether a file of the app in `dir` is prose that nothing names: by itself, by its folder or by its extension. */
export function isUnreadProse(dir: string, { prose }: Reach, path: string): boolean {
  const ending = path.slice(path.lastIndexOf('.'));
  const covers = (named: string): boolean =>
    isWithin(path, named) || (named.endsWith(`*${ending}`) && isWithin(path, parentOf(named)));
  return isProse(dir, path) && !prose.some(covers);
}
