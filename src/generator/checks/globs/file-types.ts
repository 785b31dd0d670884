import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import { EVERY_FILE, expandBraces, type FileSet, intersect, literalGlob } from './plain-globs.js';

const BINARY = '*.{png,jpg,jpeg,gif,webp,avif,ico,pdf,zip,gz,jar,woff,woff2,ttf,otf,mp3,mp4,wasm}';

/** The names of the files with each of pre-commit's tags. */
const NAMES: Record<string, string> = {
  file: '*',
  text: '*',
  binary: BINARY,
  python: '*.py',
  jupyter: '*.ipynb',
  cython: '*.{pyx,pxd,pxi}',
  javascript: '*.{js,cjs,mjs}',
  ts: '*.{ts,cts,mts}',
  yaml: '*.{yml,yaml}',
  markdown: '*.{md,markdown}',
  html: '*.{html,htm}',
  shell: '*.{sh,bash}',
  bash: '*.bash',
  ruby: '{*.rb,*.rake,*.gemspec,Gemfile,Rakefile}',
  rust: '*.rs',
  c: '*.{c,h}',
  'c++': '*.{cc,cpp,cxx,hh,hpp,hxx}',
  kotlin: '*.{kt,kts}',
  terraform: '*.{tf,tfvars}',
  dockerfile: '{Dockerfile,Dockerfile.*,*.dockerfile}',
  makefile: '{Makefile,*.mk}',
};
const NAMED_BY_EXTENSION =
  /^(?:pyi|[jt]sx|vue|svelte|astro|json5?|toml|ini|xml|svg|s?css|less|mdx|rst|sh|zsh|go|java|php|swift|lua|sql|proto|graphql|nix)$/;

function globsOf(tags: string[]): string[][] | undefined {
  const names = tags.map((tag) =>
    Object.hasOwn(NAMES, tag) ? NAMES[tag] : NAMED_BY_EXTENSION.test(tag) && `*.${tag}`,
  );
  return names.every(Boolean) ? names.map((name) => expandBraces(`**/${name}`) ?? []) : undefined;
}

/** The files that have all of some tags, any of others, and none of a third list. Undefined for a tag that we do not know. */
export function filesOfTypes(all: string[], any: string[] = [], none: string[] = []): FileSet | undefined {
  const [needed, chosen, unwanted] = [all, any, none].map(globsOf);
  if (!needed || !chosen || !unwanted) return undefined;
  const include = [...needed, ...(any.length > 0 ? [chosen.flat()] : [])].reduce(intersect, [EVERY_FILE]);
  const binary = [...all, ...any].includes('text') && include.includes(EVERY_FILE) ? globsOf(['binary']) : [];
  return { include, exclude: [...unwanted, ...(binary ?? [])].flat() };
}

const INTERPRETERS: Record<string, RegExp> = {
  shell: /^#!.*\b(?:ba|z|da)?sh\b/,
  python: /^#!.*\bpython/,
  ruby: /^#!.*\bruby/,
};

/** The files with no extension whose first line gives them one of these tags. */
export function scriptsOfTypes(tags: string[], files: RepoFiles): string[] {
  const starts = tags.flatMap((tag) => (Object.hasOwn(INTERPRETERS, tag) ? INTERPRETERS[tag] : undefined) ?? []);
  const bare = starts.length > 0 ? files.named('*').filter((path) => /(?:^|\/)[^./]+$/.test(path)) : [];
  return bare.filter((path) => starts.some((start) => start.test(files.text(path) ?? ''))).map(literalGlob);
}
