import { inDir, isWithin } from '../../../runtime/model/paths.js';
import { entriesAt, stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import { enterFolder } from '../read-shell.js';
import { CHECKOUT, commandText, literal, UNKNOWN } from '../shell-words.js';
import { dataOf } from '../tolerant-data.js';
import { type Runner, splitOptions, valuesOf } from './task.js';

/** tox's settings, from any of the files that may hold them. */
interface ToxConfig {
  source: string;
  /** Those that a plain `tox` runs. */
  environments: string[];
  /** The lines of one of an environment's settings. */
  setting(environment: string, key: string): string[];
}

/** `py{38,39}-unit` is two names. */
function expandNames(list: string): string[] {
  const expand = (name: string): string[] => {
    const [, before, choices, after] = /^(.*?)\{(.*?)\}(.*)/.exec(name) ?? [];
    return choices === undefined
      ? [name]
      : choices.split(/\s*,\s*/).flatMap((one) => expand(`${before}${one}${after}`));
  };
  return (list.match(/(?:\{[^}]*\}|[^\s,])+/g) ?? []).flatMap(expand);
}

/** A line such as `lint,!py38: command` is for the environments that have those factors. */
function linesFor(environment: string, lines: string[]): string[] {
  const factors = environment.split('-');
  const holds = (factor: string): boolean => factors.includes(factor.replace('!', '')) !== factor.startsWith('!');
  return lines.flatMap((line) => {
    const [, condition, rest = ''] = /^([\w!.,{}-]+): (.*)/.exec(line) ?? [];
    if (!condition) return line;
    return expandNames(condition).some((one) => one.split('-').every(holds)) ? rest : [];
  });
}

function fromIni(source: string, text: string): ToxConfig {
  const sections = text
    .replace(/^\s*[#;].*\n/gm, '')
    .replaceAll('\\\n', ' ')
    .split(/^(?=\[)/m);
  const valueIn = (name: string, key: string): string | undefined => {
    const section = sections.find((one) => expandNames(/^\[(.*)\]/.exec(one)?.[1] ?? '').includes(name));
    return new RegExp(`^${key.replace('_', '_?')} *=(.*(?:\\n+[ \\t].*)*)`, 'm').exec(section ?? '')?.[1];
  };
  return {
    source,
    environments: expandNames(valueIn('tox', 'env_list') ?? valueIn('tox:tox', 'env_list') ?? 'py'),
    setting(environment, key) {
      const value = valueIn(`testenv:${environment}`, key) ?? valueIn('testenv', key) ?? '';
      const filled = value.replace(/\{\[(.+?)\](\w+)\}/g, (_, section, name) => valueIn(section, name) ?? UNKNOWN);
      return linesFor(
        environment,
        filled
          .split('\n')
          .map((line) => line.trim())
          .filter(Boolean),
      );
    },
  };
}

function fromToml(source: string, table: unknown): ToxConfig {
  const wordsOf = (word: unknown): string[] => (typeof word === 'string' ? [word] : stringsAt(word, 'default'));
  const lineOf = (command: unknown): string =>
    [command]
      .flat()
      .flatMap(wordsOf)
      .map((word) => (word.includes('{') ? word : literal(word).text))
      .join(' ');
  return {
    source,
    environments: stringsAt(table, 'env_list'),
    setting(environment, key) {
      const own = new Map(entriesAt(table, 'env')).get(environment);
      return [valueAt(own, key) ?? valueAt(table, `env_run_base.${key}`) ?? []]
        .flat()
        .flatMap((value) =>
          Array.isArray(value)
            ? lineOf(value)
            : typeof value === 'string'
              ? value
              : entriesAt(value, '').map((pair) => pair.join('=')),
        );
    },
  };
}

export function readTox(dir: string, files: RepoFiles): ToxConfig | undefined {
  const [ini, cfg, toml, pyproject] = ['tox.ini', 'setup.cfg', 'tox.toml', 'pyproject.toml'].map((name) =>
    inDir(dir, name),
  ) as [string, string, string, string];
  const source = [ini, cfg].find((path) => /^\[testenv/m.test(files.text(path) ?? ''));
  if (source) return fromIni(source, files.text(source) ?? '');
  const table = valueAt(dataOf(files, pyproject), 'tool.tox');
  const [legacy] = stringsAt(table, 'legacy_tox_ini');
  if (table) return legacy ? fromIni(pyproject, legacy) : fromToml(pyproject, table);
  return files.has(toml) ? fromToml(toml, dataOf(files, toml)) : undefined;
}

/** `source` is the folder that the package is installed from. */
function substitute(line: string, dir: string, given: string, source = dir): string {
  const fill = (_: string, key: string): string => {
    const [name = '', ...rest] = key.split(':');
    if (name === 'posargs') return given || rest.join(':');
    if (name === 'env') return rest.slice(1).join(':');
    if (/^tox_?(?:inidir|root)$/.test(name)) return `${CHECKOUT}/${dir}`;
    if (/^env_?site_?packages_?dir$/.test(name)) return `${CHECKOUT}/${source}`;
    return { envpython: 'python', env_python: 'python', envbindir: '.venv/bin', '/': '/', tty: '' }[name] ?? UNKNOWN;
  };
  const innermost = /\{([^{}]*)\}/g;
  return line
    .replace(innermost, fill)
    .replace(innermost, fill)
    .replace(/^- (.*)/, '$1 || true');
}

export const tox: Runner = (program, { words, cwd, env }, files) => {
  const config = program === 'tox' ? readTox(cwd, files) : undefined;
  if (!config) return undefined;
  const { options, rest } = splitOptions(words.slice(1), /^-[efm]$/);
  if (valuesOf(options, /^--notest$/).length > 0) return [];
  const end = rest.findIndex(({ value }) => value === '--');
  const given = end < 0 ? '' : commandText(rest.slice(end + 1));
  const asked = [...valuesOf(options, /^-e$/), env.TOXENV ?? env.TOX_ENV ?? '']
    .join()
    .replace(/[^\s,-]*\$[^\s,-]*/g, 'py');
  const factors = valuesOf(options, /^-f$/).map((factor) => factor.replace(/^py(?:py)?[\d$].*/, 'py'));
  const withFactor = (factor: string): string[] => {
    const named = config.environments.filter((name) => name.split('-').includes(factor));
    return named.length > 0 ? named : [factor];
  };
  const names = [...expandNames(asked), ...factors.flatMap(withFactor)];
  const source = files.named('__init__.py').some((path) => isWithin(path, inDir(cwd, 'src'))) ? inDir(cwd, 'src') : cwd;
  return (names.length > 0 ? names : config.environments).map((name) => ({
    call: { runner: 'tox', dir: cwd, name },
    command: `tox -e ${literal(name).text}`,
    cwd: config
      .setting(name, 'change_dir')
      .map((folder) => substitute(folder, cwd, ''))
      // Such a folder only keeps the sources off Python's path.
      .filter((folder) => !/\.tox|\$/.test(folder))
      .reduce(enterFolder, cwd),
    env: Object.fromEntries(
      config.setting(name, 'set_env').map((line) => substitute(line, cwd, '').split(/ *= *(.*)/, 2)),
    ),
    bodies: config.setting(name, 'commands').map((line) => substitute(line, cwd, given, source)),
  }));
};
