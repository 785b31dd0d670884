// Patterns for `LifecycleScript.reads`.

/** By name, since a folder such as `spec/` may as well hold an API's schema. */
const TEST = String.raw`.*\.(?:test|spec)\.[cm]?[jt]sx?$|(?:.*/)?(?:__tests__/.*\.[cm]?[jt]sx?|test_\w+\.py|\w+_test\.py)$`;
/** Markdown anywhere else may be content, which a tool finds by its own settings. */
const DOCUMENTATION = String.raw`(?:[^/]*|(?:docs?|\.changeset|\.github)/.*|.*/(?:README|CHANGELOG|AGENTS|CLAUDE))\.md$`;

/** For a script that we cannot see into: everything but tests and documentation. */
export const ANY_SOURCE = `^(?!${TEST}|${DOCUMENTATION})`;

/** The same, with the documentation that the script's text names by its extension or by a folder. */
export function anySourceOf(text: string): string {
  if (/(?<![\w-]\.|\w)md(?:\b|x\?)|markdown/i.test(text)) return `^(?!${TEST})`;
  const words = [...new Set(text.match(/\w[\w-]*/g))].join('|');
  return String.raw`(?:${ANY_SOURCE}|(?:^|/)\.?(?:${words})/.*\.md$)`;
}

/** The files whose names the text holds. */
export function namesPattern(text: string): string {
  const names = new Set(text.match(/[\w-]+(?:\.[\w-]+)+/g));
  return `(?:^|/)(?:${[...names].join('|')})$`;
}
