import { parse } from 'node:path';
import type { AppFiles } from '../coverage/app-files.js';
import { linesNaming } from '../git/file-content.js';
import type { Repo } from '../git/repo.js';
import { LIB_DIR, RUNTIME_DIR } from '../model/layout.js';
import { nameOf } from '../model/paths.js';

/** Markdown anywhere else is often content, which a framework finds by convention. */
const PAGE = /^(?:(?:docs?|\.[^/]+)\/.*|[^/]*)\.(?:md|rst|adoc)$/;
const NOTICE = /(?:^|\/)(?:README|CHANGELOG|LICEN[CS]E|NOTICE|AUTHORS|AGENTS|CLAUDE)(?:\.(?:md|rst|txt))?$/;
/** A comment, an address, a package's description and a formatter's glob make no test read a file. */
const MENTION =
  /^\s*(?:(?:\/\/|\*|#) |(?:readme|license[\w-]*) *=|"files":).*|\w+:\/\/[^\s"'`]*|.*(?:prettier|markdownlint).*/;
const SKIPPED = [
  '*.md',
  '*.rst',
  '*.adoc',
  '*lock.*',
  '*.lock',
  '*ignore',
  '*.gitattributes',
  'snuff.yaml',
  LIB_DIR,
  RUNTIME_DIR,
];

function foldersOf(path: string): string[] {
  return path.split('/').slice(0, -1);
}

/** Whether the files are all documentation that nothing else in the app names: by itself, by a folder or by its extension. */
export async function areUnreadProse(repo: Repo, files: AppFiles, paths: string[]): Promise<boolean> {
  if (paths.length === 0) return true;
  const pages = paths.map((path) => files.inApp(path));
  if (!pages.every((page) => PAGE.test(page) || NOTICE.test(page))) return false;
  const names = pages.map(nameOf);
  const words = new Set([
    ...pages.flatMap(foldersOf),
    ...names.filter((name) => NOTICE.test(name)).map((name) => parse(name).name),
  ]);
  const extensions = [...new Set(names.map((name) => parse(name).ext.slice(1)).filter(Boolean))];
  const { dir, scripts } = files.app;
  const lines = await linesNaming(repo, [...words, ...extensions], dir, [
    ...SKIPPED,
    `${scripts}/format`,
    `${scripts}/lint`,
  ]);
  const patterns = extensions.map((extension) => new RegExp(`(?:\\W\\.|[{,(|"'])${extension}\\b`));
  const namesOne = (line: string): boolean =>
    names.some((name) => line.includes(name)) ||
    patterns.some((pattern) => pattern.test(line)) ||
    line.split(/[\s/"'`()=,:*]/).some((word) => words.has(word));
  return !lines.some((line) => namesOne(line.replace(MENTION, '')));
}
