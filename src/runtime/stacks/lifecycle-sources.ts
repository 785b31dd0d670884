// Patterns for `LifecycleScript.reads`.

/** For a script that we cannot see into: everything but tests and Markdown. */
export const ANY_SOURCE = String.raw`^(?!(?:.*/)?(?:tests?|__tests__|spec)/|.*(?:\.(?:test|spec)\.\w+|\.md)$)`;

/** The files whose names the text holds. */
export function namesPattern(text: string): string {
  const names = new Set(text.match(/[\w-]+(?:\.[\w-]+)+/g));
  return `(?:^|/)(?:${[...names].join('|')})$`;
}
