import { ROOT } from '../../../runtime/model/paths.js';
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { entriesAt, stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import { filesOfTypes, scriptsOfTypes } from '../globs/file-types.js';
import { globsOfRegex } from '../globs/from-regex.js';
import { gatePaths, intersect } from '../globs/plain-globs.js';
import type { Entry } from '../own-check.js';
import { dataOf } from '../tolerant-data.js';
import { KNOWN_HOOKS } from './pre-commit-hooks.js';

const SOURCE = '.pre-commit-config.yaml';
const OUR_STAGES = /^(?:pre-)?(?:commit|push)$/;
/** In any other language, an entry is a pattern, a message or the name of an image. */
const RUNS_ENTRY = /^(?:system|script|unsupported(?:_script)?|python|node|ruby|golang|rust)$/;
/** An entry is split into words, so a line break outside quotes only separates two. */
const QUOTED_OR_BREAK = /'[^']*'|"(?:\\.|[^"\\])*"|\n/g;

/** The hook's `paths:`. Undefined when globs cannot say which files it takes. */
function pathsOf(hook: unknown, config: unknown, files: RepoFiles): string[] | undefined {
  const patterns = (key: string) => [config, hook].flatMap((level) => stringsAt(level, key).map(globsOfRegex));
  const [named, excluded] = [patterns('files'), patterns('exclude')];
  const types = filesOfTypes(stringsAt(hook, 'types'), stringsAt(hook, 'types_or'), stringsAt(hook, 'exclude_types'));
  if (!types || [...named, ...excluded].includes(undefined)) return undefined;
  const scripts = scriptsOfTypes([...stringsAt(hook, 'types'), ...stringsAt(hook, 'types_or')], files);
  const include = (named as string[][]).reduce(intersect, [...types.include, ...scripts]);
  return include.length > 0
    ? gatePaths({ include, exclude: [...(excluded.flat() as string[]), ...types.exclude] })
    : [];
}

/** The program that the hook starts, if it can be started without pre-commit. */
function programOf(hook: unknown, isLocal: boolean): string | undefined {
  const [entry, language = ''] = ['entry', 'language'].map((key) =>
    stringsAt(hook, key)[0]
      ?.trim()
      .replace(QUOTED_OR_BREAK, (text) => text.trim() || ' '),
  );
  if (isLocal && (!RUNS_ENTRY.test(language) || stringsAt(hook, 'additional_dependencies').length > 0))
    return undefined;
  return language.endsWith('script') && entry && !/^[./]/.test(entry) ? `./${entry}` : entry;
}

function entryOf(given: unknown, isLocal: boolean, config: unknown, repo: RepoFiles): Entry | [] {
  const [id = ''] = stringsAt(given, 'id');
  const known = !isLocal && Object.hasOwn(KNOWN_HOOKS, id) ? KNOWN_HOOKS[id] : undefined;
  const hook = { stages: valueAt(config, 'default_stages'), ...known, ...(given as object) };
  const stages = stringsAt(hook, 'stages');
  const program = isLocal || known ? programOf(hook, isLocal) : undefined;
  const paths = pathsOf(hook, config, repo);
  const isAlwaysRun = valueAt(hook, 'always_run') === true;
  if (stages.length > 0 && !stages.some((stage) => OUR_STAGES.test(stage))) return [];
  if (!id || program?.includes('bin/_dispatch') || (paths?.length === 0 && !isAlwaysRun)) return [];

  const takesFiles = valueAt(hook, 'pass_filenames') !== false && paths?.length !== 0;
  const args = entriesAt(hook, 'args').map(([, arg]) => shellQuote(`${arg}`));
  const words = program
    ? [program, ...args, ...(takesFiles ? ['{files}'] : [])]
    : ['pre-commit run', shellQuote(id), '--files {files}'];
  const files = (takesFiles || !isAlwaysRun) && paths;
  const obstacle = !program ? 'only pre-commit can install it' : !paths && 'paths: cannot say which files it takes';
  const optional = { ...(files && { files }), ...(obstacle && { obstacle }) };
  return { source: SOURCE, trigger: 'hook', name: id, cwd: ROOT, run: words.join(' '), ...optional };
}

/** What pre-commit runs before a commit or a push. */
export function preCommitEntries(files: RepoFiles): Entry[] {
  const config = dataOf(files, SOURCE);
  return entriesAt(config, 'repos').flatMap(([, repo]) => {
    const [origin] = stringsAt(repo, 'repo');
    // The `meta` hooks check pre-commit's own settings.
    return origin === 'meta'
      ? []
      : entriesAt(repo, 'hooks').flatMap(([, hook]) => entryOf(hook, origin === 'local', config, files));
  });
}
