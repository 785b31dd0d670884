import { posix } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { LEFTHOOK_FILES } from '../../../runtime/hooks/git/managers.js';
import { ROOT } from '../../../runtime/model/paths.js';
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { entriesAt, isInRepo, stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import { filesOfTypes } from '../globs/file-types.js';
import { alternativesOf } from '../globs/from-extglob.js';
import { globsOfRegex } from '../globs/from-regex.js';
import { ANY_TEXT, EVERY_FILE, gatePaths, intersect, literalGlob, plainGlobs } from '../globs/plain-globs.js';
import type { Entry } from '../own-check.js';
import { dataOf } from '../tolerant-data.js';

const FILE_LISTS = /(["']?)\{(?:staged_|push_|all_)?files\}\1/g;

/** One hook of one settings file. */
interface Hook {
  source: string;
  name: string;
  config: unknown;
}

/** A job, then the groups that it is in, then its hook. */
type Levels = unknown[];

function nearest(levels: Levels, key: string): string | undefined {
  return levels.flatMap((level) => stringsAt(level, key))[0];
}

/** The job's `paths:`. Undefined when globs cannot say which files it takes. */
function pathsOf(levels: Levels, cwd: string, { config }: Hook): string[] | undefined {
  // With lefthook's own matcher, `*` crosses folders.
  const crosses = valueAt(config, 'glob_matcher') !== 'doublestar';
  const globsOf = (glob: string): string[] | undefined => {
    const patterns = alternativesOf(crosses ? glob.replace(/\*+/g, ANY_TEXT) : glob);
    return patterns && plainGlobs(patterns);
  };
  const include = levels.flatMap((level) => stringsAt(level, 'glob').filter(Boolean).map(globsOf));
  const exclude = levels.flatMap((level) => {
    const value = valueAt(level, 'exclude');
    // Before version 2, one string was a regular expression.
    const isRegex = typeof value === 'string' && /[$^|\\]|\.\*/.test(value);
    return stringsAt(level, 'exclude').map(isRegex ? globsOfRegex : globsOf);
  });
  const types = filesOfTypes(
    levels.flatMap((level) => stringsAt(level, 'file_types')).filter((type) => type !== 'not symlink'),
  );
  if (!types || [...include, ...exclude].includes(undefined)) return undefined;
  const named = include.length > 0 ? (include.flat() as string[]) : [EVERY_FILE];
  const wanted = [[posix.join(literalGlob(cwd), EVERY_FILE)], types.include].reduce(intersect, named);
  return wanted.length > 0
    ? gatePaths({ include: wanted, exclude: [...(exclude.flat() as string[]), ...types.exclude] })
    : [];
}

function commandOf(job: unknown, cwd: string, { name, config }: Hook): string {
  const [script] = stringsAt(job, 'script');
  const folder = stringsAt(config, 'source_dir')[0] ?? '.lefthook';
  const path = script && shellQuote(`./${posix.relative(`/${cwd}`, posix.join('/', folder, name, script))}`);
  const words = [...(path ? [...stringsAt(job, 'runner'), path] : stringsAt(job, 'run')), ...stringsAt(job, 'args')];
  const templates = new Map(entriesAt(config, 'templates'));
  return words
    .join(' ')
    .replace(/\{([\w-]+)\}/g, (whole, key) => (templates.has(key) ? `${templates.get(key) ?? ''}` : whole))
    .trim();
}

function obstacleTo(levels: Levels, run: string): string | undefined {
  if (levels.some((level) => valueAt(level, 'only'))) return 'it has a condition under only:';
  if (/(?<!\$)\{\d\}/.test(run)) return "it takes the hook's arguments";
  const lister = run.includes('{files}') ? nearest(levels, 'files') : undefined;
  return lister && !/^git (?:diff|ls-files)\b[^|]*$/.test(lister) ? 'its files come from a command' : undefined;
}

function entriesOf(given: string, levels: Levels, hook: Hook): Entry[] {
  const [job] = levels;
  const unwanted = stringsAt(levels.at(-1), 'exclude_tags');
  if (valueAt(job, 'skip') === true || [given, ...stringsAt(job, 'tags')].some((tag) => unwanted.includes(tag)))
    return [];
  const name = stringsAt(job, 'name')[0] ?? given;
  const scripts = entriesAt(job, 'scripts').map(([script, one]): [string, unknown] => [
    script,
    { ...(one as object), script },
  ]);
  const jobs = [...entriesAt(job, 'jobs'), ...entriesAt(job, 'group.jobs')].map(([, one]): [string, unknown] => [
    name,
    one,
  ]);
  const inner = [...scripts, ...entriesAt(job, 'commands'), ...jobs];
  if (inner.length > 0) return inner.flatMap(([key, one]) => entriesOf(key, [one, ...levels], hook));

  const cwd = posix.join(nearest(levels, 'root') ?? ROOT, '.').replace(/\/$/, '');
  const command = commandOf(job, cwd, hook);
  const isOurs = [command, ...stringsAt(job, 'files')].some((text) => text.includes('bin/_dispatch'));
  const paths = pathsOf(levels, cwd, hook);
  if (!command || isOurs || !isInRepo(cwd) || paths?.length === 0) return [];
  const run = command.replace(FILE_LISTS, '{files}');
  const obstacle = obstacleTo(levels, command) ?? (paths ? undefined : 'paths: cannot say which files it takes');
  const variables = levels.toReversed().flatMap((level) => entriesAt(level, 'env'));
  const env = variables.length > 0 && Object.fromEntries(variables.map(([key, value]) => [key, `${value}`]));
  const files = (run.includes('{files}') || `${paths}` !== '**') && paths;
  const optional = { ...(files && { files }), ...(env && { env }), ...(obstacle && { obstacle }) };
  return [{ source: hook.source, trigger: 'hook', name, cwd, run, ...optional }];
}

/** What lefthook runs before a commit or a push. */
export function lefthookEntries(files: RepoFiles): Entry[] {
  const read = (path: string): unknown =>
    /\.jsonc?$/.test(path) ? parseJsonc(files.text(path) ?? '') : dataOf(files, path);
  const sources = new Set(LEFTHOOK_FILES.filter((path) => files.has(path)).slice(0, 1));
  const entries: Entry[] = [];
  for (const source of sources) {
    const config = read(source);
    const unread = entriesAt(config, 'remotes').flatMap(([, remote]) =>
      stringsAt(remote, 'git_url').map(() => 'remotes'),
    );
    for (const path of stringsAt(config, 'extends').map((one) => posix.normalize(one))) {
      if (isInRepo(path) && files.has(path)) sources.add(path);
      else unread.push(path);
    }
    for (const name of ['pre-commit', 'pre-push'])
      entries.push(...entriesOf(name, [valueAt(config, name)], { source, name, config }));
    const elsewhere = { run: 'lefthook run pre-commit', obstacle: 'its commands are not in a file of this repo' };
    for (const name of new Set(unread)) entries.push({ source, trigger: 'hook', name, cwd: ROOT, ...elsewhere });
  }
  return entries;
}
