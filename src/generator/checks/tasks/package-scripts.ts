import picomatch from 'picomatch';
import { foldersAbove, inDir, nameOf, ROOT, relativeTo } from '../../../runtime/model/paths.js';
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { fieldsOf, MANIFEST, manifestIn, workspaceOf } from '../../../runtime/stacks/javascript-workspace.js';
import { entriesAt, stringsAt } from '../../../runtime/stacks/manifest-values.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import type { Launched } from '../launchers.js';
import { enterFolder } from '../read-shell.js';
import { commandText, literal, type Word } from '../shell-words.js';
import { dataOf } from '../tolerant-data.js';
import { allFound, type Runner, splitOptions, type Task, valuesOf } from './task.js';

const MANAGER_VALUES =
  /^(?:-[CFj]|--(?:dir|cwd|prefix|filter|workspace|workspace-concurrency|reporter|loglevel|include|exclude|from|jobs))$/;
const NPM_VALUES = /^(?:-w|--(?:prefix|workspace|loglevel))$/;
const MONOREPO_VALUES =
  /^(?:-[Fc]|--(?:filter|scope|ignore|concurrency|cache-dir|base|head|configuration|log-order|output-logs))$/;

export function scriptsIn(dir: string, files: RepoFiles): Record<string, unknown> {
  return fieldsOf(manifestIn(dir, files).scripts);
}

export function scriptCommand(dir: string, name: string, files: RepoFiles): string {
  return `${workspaceOf(dir, files).manager ?? 'npm'} run ${shellQuote(name)}`;
}

function scriptTask(dir: string, name: string, given: Word[], files: RepoFiles): Task | undefined {
  const scripts = scriptsIn(dir, files);
  const wireit = stringsAt(fieldsOf(manifestIn(dir, files).wireit)[name], 'command')[0];
  const body = scripts[name] === 'wireit' ? (wireit ?? 'true') : scripts[name];
  if (typeof body !== 'string') return undefined;
  const args = commandText(given[0]?.value === '--' ? given.slice(1) : given);
  const command = scriptCommand(dir, name, files);
  const bodies = [scripts[`pre${name}`], `${body} ${args}`, scripts[`post${name}`]];
  return {
    call: { runner: 'script', dir, name },
    command: [command, args && command.startsWith('npm') ? '--' : '', args].filter(Boolean).join(' '),
    bodies: bodies.filter((one) => typeof one === 'string'),
  };
}

function packageAround(cwd: string, files: RepoFiles): string {
  return [cwd, ...foldersAbove(cwd)].find((dir) => files.has(inDir(dir, MANIFEST))) ?? ROOT;
}

/** The members that filters pick by name or by folder. A filter by what has changed picks them all. */
function membersPicked(dir: string, filters: string[], files: RepoFiles): string[] {
  const workspace = workspaceOf(dir, files);
  const matches = (member: string, filter: string): boolean => {
    const pattern = filter.replace(/^!|\.{3}\^?|\^?\.{3}|\[.*\]|^\{|\}$/g, '').replace(/^\.\/|\/$/g, '');
    const name = String(manifestIn(member, files).name);
    const names = [name, nameOf(name), relativeTo(workspace.dir, member)];
    return pattern === '' || pattern.includes('$') || names.some((one) => picomatch.isMatch(one, pattern));
  };
  const [wanted, unwanted] = [
    filters.filter((one) => !one.startsWith('!')),
    filters.filter((one) => one.startsWith('!')),
  ];
  return [...workspace.members].filter(
    (member) =>
      (wanted.length === 0 || wanted.some((filter) => matches(member, filter))) &&
      !unwanted.some((filter) => matches(member, filter)),
  );
}

/** pnpm also takes `/pattern/` for a script's name. */
function tasksIn(dirs: string[], names: string[], args: Word[], files: RepoFiles): Task[] {
  const named = (dir: string, name: string): string[] =>
    /^\/.+\/$/.test(name) ? Object.keys(scriptsIn(dir, files)).filter((one) => isNamedBy(name, one)) : [name];
  return names.flatMap((name) =>
    dirs.flatMap((dir) => named(dir, name).flatMap((one) => scriptTask(dir, one, args, files) ?? [])),
  );
}

function isNamedBy(pattern: string, name: string): boolean {
  try {
    return new RegExp(pattern.slice(1, -1)).test(name);
  } catch {
    return false;
  }
}

function managerCall(program: string, { words, cwd, env }: Launched, files: RepoFiles): ReturnType<Runner> {
  const options: [string, string][] = [];
  let rest = words.slice(1);
  let namesScript = program === 'nr';
  // Options may stand before and after each of these words, and npm also reads them after the script's name.
  for (;;) {
    const split = splitOptions(rest, program === 'npm' ? NPM_VALUES : MANAGER_VALUES, program !== 'npm');
    options.push(...split.options);
    const [verb, next] = split.rest.map(({ value }) => value);
    rest = split.rest;
    if (namesScript || !/^(?:run|run-script|workspaces?|foreach|recursive)$/.test(`${verb}`)) break;
    namesScript = /^run/.test(`${verb}`);
    if (!namesScript) options.push(verb === 'workspace' ? ['--filter', `${next}`] : ['-r', '']);
    rest = rest.slice(verb === 'workspace' ? 2 : 1);
  }
  const [first, ...args] = rest;
  const name = first?.value === 't' ? 'test' : first?.value;
  const isOwnCommand =
    program === 'npm' ? name !== 'test' : /^(?:install|i|add|audit|pack|publish|config)$/.test(`${name}`);
  if (!name || (!namesScript && (isOwnCommand || (program === 'bun' && /^(?:test|build)$/.test(name)))))
    return undefined;
  const folder = valuesOf(options, /^(?:-C|--(?:dir|cwd|prefix))$/).reduce(enterFolder, cwd);
  const atRoot = program === 'pnpm' && valuesOf(options, /^(?:-w|--workspace-root)$/).length > 0;
  const dir = atRoot ? workspaceOf(packageAround(folder, files), files).dir : packageAround(folder, files);
  const filters = [
    ...valuesOf(options, program === 'npm' ? /^(?:-w|--workspace)$/ : /^(?:-F|--filter|--include)$/),
    ...valuesOf(options, /^--exclude$/).map((one) => `!${one}`),
  ];
  const isRecursive = filters.length > 0 || valuesOf(options, /^(?:-r|--recursive|--workspaces|-?-ws)$/).length > 0;
  if (isRecursive && name === 'exec') {
    const command = `${program} exec ${commandText(args)}`;
    return membersPicked(dir, filters, files).map((member) => ({
      call: { runner: 'script', dir: member, name: commandText(args) },
      command,
      bodies: [commandText(args)],
    }));
  }
  const tasks = tasksIn(isRecursive ? membersPicked(dir, filters, files) : [dir], [name], args, files);
  if (tasks.length > 0 || isRecursive || valuesOf(options, /^--if-present$/).length > 0) return tasks;
  // All but npm start an installed program when there is no such script.
  const isBuiltIn = /^(?:ci|set|cache|store|npm|fetch|rebuild|constraints|dedupe|ls|version)$/.test(name);
  if (program === 'npm' || isBuiltIn) return undefined;
  return { words: /^(?:exec|dlx|x)$/.test(name) ? [literal('npx'), ...args] : rest, cwd: folder, env };
}

/** The tasks with those that turbo runs before them. */
function withTurboNeeds(names: string[], dir: string, files: RepoFiles): string[] {
  const config = dataOf(files, inDir(dir, 'turbo.json')) ?? dataOf(files, inDir(dir, 'turbo.jsonc'));
  const tasks = new Map([...entriesAt(config, 'pipeline'), ...entriesAt(config, 'tasks')]);
  const all = new Set(names);
  for (const name of all) {
    for (const need of stringsAt(tasks.get(name), 'dependsOn')) all.add(need.replace(/^\^/, ''));
    if (tasks.has(`//#${name}`)) all.add(`//#${name}`);
  }
  return [...all].reverse();
}

/** nx's lists are separated by commas or by spaces. */
function nxList(words: Word[], option: RegExp): string[] {
  const line = words.map(({ value }) => value).join(' ');
  return line
    .split(/ (?=-)/)
    .map((part) => part.split(/[=, ]/))
    .flatMap(([name = '', ...values]) => (option.test(name) ? values : []));
}

function monorepoCall(program: string, { words, cwd }: Launched, files: RepoFiles): Task[] | undefined {
  const { dir } = workspaceOf(packageAround(cwd, files), files);
  const { options, rest } = splitOptions(words.slice(1), MONOREPO_VALUES);
  const end = rest.findIndex(({ value }) => value === '--');
  const [args, named] = end < 0 ? [[], rest] : [rest.slice(end), rest.slice(0, end)];
  const [verb = '', ...others] = named.map(({ value }) => value);
  const filters = [
    ...valuesOf(options, /^(?:-F|--filter|--scope)$/),
    ...valuesOf(options, /^--ignore$/).map((one) => `!${one}`),
  ];
  if (program === 'nx') {
    if (!/^(?:run-many|affected)$/.test(verb)) return undefined;
    const picked = [...nxList(words, /^(?:-p|--projects)$/), ...nxList(words, /^--exclude$/).map((one) => `!${one}`)];
    const included = stringsAt(manifestIn(dir, files), 'nx.includedScripts');
    const targets = nxList(words, /^(?:-t|--targets?)$/);
    const tasks = targets.map((name) =>
      tasksIn([...(included.includes(name) ? [dir] : []), ...membersPicked(dir, picked, files)], [name], args, files),
    );
    // A target that no script declares comes from a plugin, which we cannot read.
    return tasks.every((some) => some.length > 0) ? tasks.flat() : undefined;
  }
  if (verb !== 'run' && (program !== 'turbo' || /^(?:prune|login|link|gen|watch|)$/.test(verb))) return undefined;
  const asked = verb === 'run' ? others : [verb, ...others];
  return (program === 'turbo' ? withTurboNeeds(asked, dir, files) : asked.slice(0, 1)).flatMap((task) => {
    const [, owner, name = task] = /^(.+)#(.+)/.exec(task) ?? [];
    const dirs = owner === '//' ? [dir] : membersPicked(dir, owner ? [owner] : filters, files);
    return tasksIn(dirs, [name], asked.includes(task) ? args : [], files);
  });
}

function severalScripts(program: string, { words, cwd }: Launched, files: RepoFiles): Task[] | undefined {
  const dir = packageAround(cwd, files);
  const { rest } = splitOptions(
    words.slice(1),
    program === 'concurrently' ? /^(?:-[ncpsm]|--(?:names|prefix\S*|success))$/ : /^--max-parallel$/,
  );
  const matching = (pattern: string): (Task | undefined)[] => {
    const [glob = '', ...args] = pattern.split(' ');
    const isMatch = picomatch(glob.replaceAll(':', '/'), { bash: program === 'concurrently' });
    const names = Object.keys(scriptsIn(dir, files)).filter((name) => isMatch(name.replaceAll(':', '/')));
    return names.length > 0 ? names.map((name) => scriptTask(dir, name, args.map(literal), files)) : [undefined];
  };
  return allFound(
    rest.flatMap(({ value }) => {
      const script = program === 'concurrently' ? /^(?:npm|pnpm|yarn|bun):(.+)/.exec(value)?.[1] : value;
      return script
        ? matching(script)
        : { call: { runner: 'script', dir, name: value }, command: value, bodies: [value] };
    }),
  );
}

export const packageScripts: Runner = (program, call, files) => {
  const [, second, ...rest] = call.words;
  if (program === 'node' && second?.value === '--run')
    return { ...call, words: [literal('npm'), literal('run'), ...rest] };
  if (program === 'vp' && second?.value === 'run') return managerCall('pnpm', call, files);
  if (/^(?:npm|pnpm|yarn|bun|nr)$/.test(program)) return managerCall(program, call, files);
  if (/^(?:turbo|nx|lerna)$/.test(program)) return monorepoCall(program, call, files);
  return /^(?:run-[sp]|npm-run-all2?|concurrently)$/.test(program) ? severalScripts(program, call, files) : undefined;
};
