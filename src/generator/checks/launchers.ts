import { nameOf } from '../../runtime/model/paths.js';
import { enterFolder } from './read-shell.js';
import { literal, type Word } from './shell-words.js';

/** A command with the programs that only start it taken off. */
export interface Launched {
  words: Word[];
  cwd: string;
  env: Record<string, string>;
}

/** What starts another program, and those of its options that take a value. */
const LAUNCHERS: [start: RegExp, valued?: RegExp][] = [
  [/^(?:env|cross-env|time|exec|command|nice|corepack|xvfb-run|retry) /, /^-[un]$/],
  [/^timeout (?:-\S+ )*\d\S* /],
  [/^xargs /, /^-[InPL]$/],
  [/^(?:npx|pnpx|bunx|nlx|(?:npm|pnpm|yarn|bun) (?:exec|dlx|x)) /, /^(?:-p|--package)$/],
  [
    /^(?:c8|nyc) (?!report|check-coverage|merge)/,
    /^(?:-[roxne]|--(?:reporter|include|exclude|lines|branches|functions|statements|src))$/,
  ],
  [
    /^(?:uv run|uvx|uv tool run) /,
    /^(?:-[pw]|--(?:with\S*|(?:only-|no-)?group|extra|python|package|project|directory|from|resolution|env-file))$/,
  ],
  [/^(?:poetry|pdm|pipenv|pipx|rye|pixi) run /, /^(?:-e|--spec|--environment)$/],
  [/^coverage run /, /^--(?:source|rcfile|omit|include|data-file|context)$/],
  [/^python[\d.]* (?=(?:-\S+ |dev |error\S* |utf8 )*(?:-[A-Za-z]*m |\S*manage\.py ))/, /^-[WX]$/],
  [/^(?:bundle|composer|mise|asdf) exec /],
  [/^ruby -S /],
  [/^rustup run \S+ /],
  [/^go (?:tool |run (?=\S+\.\S+\/))/, /^-modfile$/],
  [/^php (?=(?:-d \S+ )*\S*vendor\/bin\/)/, /^-d$/],
  [/^node (?=(?:--\S+ )*\S*node_modules\/)/],
];
/** Where an install puts programs. A gate finds those on its PATH. */
const INSTALLED = /^(?:\S*\/)?(?:node_modules\/\.bin|\.?v?env\/bin)\//;

/** The name by which a program is known, however it is reached: `vendor/bin/pint`, `ruff@0.6`, `./gradlew`. */
export function programOf(word: string): string {
  const inPackage = /node_modules\/(?!\.bin)(?:@[^/]+\/)?([^/]+)\//.exec(word)?.[1];
  const name = inPackage ?? nameOf(word.replace(/(?<=.)(?:@|==)[^/]*$/, ''));
  return name
    .replace(/^typescript$/, 'tsc')
    .replace(/^(mvn|gradle)w$/, '$1')
    .replace(/\.phar$/, '');
}

/** As a gate would call it. */
export function withoutInstallPath([first, ...rest]: Word[]): Word[] {
  return first ? [INSTALLED.test(first.value) ? literal(first.value.replace(INSTALLED, '')) : first, ...rest] : [];
}

/** Undefined when its first word is no launcher. */
export function unwrap({ words, cwd, env }: Launched): Launched | undefined {
  const line = `${words.map(({ value }, index) => (index === 0 ? programOf(value) : value.replace(/\s/g, '_'))).join(' ')} `;
  const [start, valued] = LAUNCHERS.find(([pattern]) => pattern.test(line)) ?? [];
  if (!start || /^command -[vV]/.test(line)) return undefined;
  const inner = { cwd, env: { ...env } };
  let at = `${start.exec(line)?.[0]}`.trim().split(' ').length;
  for (; at < words.length; at++) {
    const { value } = words[at] as Word;
    const [, name, setting = ''] = /^(\w+)=(?!=)(.*)/s.exec(value) ?? [];
    if (name) inner.env[name] = setting;
    // Before an option, a word that only a run can tell is taken for one more.
    else if (!(value.startsWith('$') ? words[at + 1]?.value : value)?.startsWith('-')) break;
    else if (valued?.test(value)) at++;
    if (value === '--directory') inner.cwd = enterFolder(cwd, words[at]?.value ?? '.');
  }
  return at < words.length ? { ...inner, words: words.slice(at) } : undefined;
}
