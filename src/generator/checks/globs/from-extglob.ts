import { classAsBraces, EVERY_FILE, expandBraces, type FileSet, plainGlobs } from './plain-globs.js';

const GROUP = /([?@+]|(?<![^./])\*|)\(([^()]*)\)(\??)/;

/** The patterns that braces, groups and classes stand for. Undefined where there is no such list. */
export function alternativesOf(glob: string): string[] | undefined {
  let text = glob.replace(/\[([^\]]+)\]/g, (whole, members) => classAsBraces(members) ?? whole);
  // A group that repeats is taken once: nobody has a file that ends in `.jsjs`.
  while (GROUP.test(text) && !text.includes('!(')) {
    text = text.replace(
      GROUP,
      (_, kind, choices, mark) => `{${choices.replaceAll('|', ',')}${mark || /[?*]/.test(kind) ? ',' : ''}}`,
    );
  }
  const patterns = /[()[\]\\]/.test(text) ? undefined : expandBraces(text);
  return patterns?.some((pattern) => /[{}]/.test(pattern)) ? undefined : patterns;
}

/** The files that a glob of micromatch's matches. Undefined when plain globs cannot say that. */
export function filesOfExtglob(glob: string): FileSet | undefined {
  const [, before, negated, after] = /^(.*?)!\(([^()]*)\)(.*)$/.exec(glob) ?? [];
  const isNegated = negated === undefined && glob.startsWith('!');
  const [wanted, unwanted] =
    negated === undefined
      ? isNegated
        ? [EVERY_FILE, glob.slice(1)]
        : [glob, '']
      : [`${before}*${after}`, `${before}@(${negated})${after}`];
  const [include, exclude] = [wanted, unwanted].map(alternativesOf);
  return include && exclude && { include: plainGlobs(include), exclude: plainGlobs(exclude) };
}
