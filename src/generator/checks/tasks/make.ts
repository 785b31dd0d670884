import { posix } from 'node:path';
import { inDir, parentOf } from '../../../runtime/model/paths.js';
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { type MakeRule, makeRules } from '../../../runtime/stacks/makefile.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import type { Launched } from '../launchers.js';
import { enterFolder } from '../read-shell.js';
import { CHECKOUT, literal, UNKNOWN, type Word } from '../shell-words.js';
import { allFound, type Runner, splitOptions, type Task, valuesOf } from './task.js';

const NAMES = ['GNUmakefile', 'makefile', 'Makefile'];
const CONDITIONAL = /^ *(?:ifn?eq|ifn?def|else|endif)\b.*\n|^#.*\n|^\n(?=\t)/gm;
const ASSIGNMENT = /^(?:export +|override +)? *([\w.-]+) *([:?+!]*)= *([^#\n]*)/gm;
const BUILT_IN = { MAKE: 'make', CC: 'cc', CXX: 'c++', AR: 'ar', RM: 'rm -f' };
const DEEPEST_VARIABLE = 8;

interface Makefile {
  name: string;
  rules: MakeRule[];
  /** Of it and of the files that it includes. */
  text: string;
}

export function readMakefile(dir: string, files: RepoFiles, given?: string): Makefile | undefined {
  const name = given ?? NAMES.find((one) => files.named(one).includes(inDir(dir, one)));
  if (!name) return undefined;
  const texts: string[] = [];
  const read = (path: string): string => {
    // With the conditions gone a recipe holds the commands of every branch, so that none goes unseen.
    const text = (files.text(posix.join(dir, path)) ?? '').replace(CONDITIONAL, '');
    texts.push(text.replaceAll('\\\n', ' '));
    return text;
  };
  return { name, rules: makeRules(name, read), text: texts.join('\n') };
}

function variablesOf(
  { text }: Makefile,
  env: Record<string, string>,
  given: Record<string, string>,
): Record<string, string> {
  const own: Record<string, string> = {};
  for (const [, name = '', operator, value = ''] of text.matchAll(ASSIGNMENT)) {
    if (operator === '+') own[name] = `${own[name] ?? ''} ${value.trim()}`;
    else if (operator !== '?' || !(name in env)) own[name] ??= operator === '!' ? '$(shell)' : value.trim();
  }
  return { ...BUILT_IN, ...env, ...own, ...given };
}

/** Writes out each `$(foreach name,list,text)`. It comes first, since its text has a variable that only it sets. */
function withoutLoops(text: string, variables: Record<string, string>): string {
  const [head, name = '', list = ''] = /\$\(foreach +(\w+) *,([^,]*),/.exec(text) ?? [];
  if (!head) return text;
  const start = text.indexOf(head);
  let end = start + head.length;
  for (let depth = 1; end < text.length; end++) {
    depth += Number(text[end] === '(') - Number(text[end] === ')');
    if (depth === 0) break;
  }
  const body = text.slice(start + head.length, end);
  const items = expand(list, variables).match(/\S+/g) ?? [];
  const turns = items.map((item) => body.replace(new RegExp(`\\$[({]${name}[)}]`, 'g'), () => item));
  return text.slice(0, start) + turns.join(' ') + withoutLoops(text.slice(end + 1), variables);
}

/** The commands of each `$(shell …)` on the way are added to `shells`. */
function expand(text: string, variables: Record<string, string>, shells: string[] = []): string {
  let filled = text;
  for (let depth = 0; depth < DEEPEST_VARIABLE && filled.length < 100_000; depth++) {
    filled = filled.replace(
      /\$\$|\$\(((?:[^()$]|\$[^({]|(?<!\$)\([^()]*\))*)\)|\$\{([^{}$]*)\}/g,
      (whole, round, curly) => {
        const name: string | undefined = round ?? curly;
        if (name === undefined) return whole;
        if (/^(?:info|warning) /.test(name)) return '';
        if (name === 'shell pwd') return variables.CURDIR ?? '';
        if (name.startsWith('shell ')) shells.push(name.slice('shell '.length).replaceAll('$$', '$'));
        return /^[\w.-]+$/.test(name) ? (variables[name] ?? '') : UNKNOWN;
      },
    );
  }
  return filled.replace(/\$\$|\$[<^*?]/g, (whole) => (whole === '$$' ? '$' : UNKNOWN));
}

/** The Makefile that CMake writes into a folder of the project's only passes its usual targets on. */
function inBuildFolder(cwd: string, targets: Word[], env: Launched['env'], files: RepoFiles): Launched | undefined {
  const named = targets.map(({ value }) => value).filter((value) => !/=|^\d+$|\$/.test(value));
  const command = { '': 'cmake --build .', all: 'cmake --build .', test: 'ctest' }[named.join()];
  const isCMake = files.has(inDir(parentOf(cwd), 'CMakeLists.txt'));
  return isCMake && command ? { words: command.split(' ').map(literal), cwd, env } : undefined;
}

export const make: Runner = (program, { words, cwd, env }, files) => {
  if (!/^g?make$/.test(program)) return undefined;
  const { options, rest } = splitOptions(words.slice(1), /^(?:-[Cf]|--(?:directory|file))$/);
  const dir = valuesOf(options, /^(?:-C|--directory)$/).reduce(enterFolder, cwd);
  const [file] = valuesOf(options, /^(?:-f|--file)$/);
  const makefile = readMakefile(dir, files, file);
  if (!makefile) return inBuildFolder(dir, rest, env, files);
  const settings = rest.filter(({ value }) => value.includes('='));
  const given = Object.fromEntries(settings.map(({ value }) => value.split(/=(.*)/s, 2)));
  const variables = {
    CURDIR: posix.join(CHECKOUT, dir),
    PWD: posix.join(CHECKOUT, dir),
    ...variablesOf(makefile, env, given),
  };
  const rules = makefile.rules.flatMap(({ target, body }) =>
    expand(target, variables)
      .split(/\s+/)
      .map((one) => ({ target: one, body })),
  );
  const commandFor = (target: string): string =>
    ['make', ...(file ? ['-f', shellQuote(file)] : []), shellQuote(target), ...settings.map(({ text }) => text)].join(
      ' ',
    );
  const rulesFor = (target: string): MakeRule[] => {
    const named = rules.filter((rule) => rule.target === target);
    const fits = ({ target: pattern }: MakeRule): boolean => {
      const [start = '', end] = pattern.split('%');
      return end !== undefined && target.startsWith(start) && target.endsWith(end);
    };
    return named.length > 0 || /^$|[%$|]/.test(target) || files.has(inDir(dir, target)) ? named : rules.filter(fits);
  };
  const taskFor = (target: string): Task | undefined => {
    const shells: string[] = [];
    const own = rulesFor(target).map(({ body }) => body.split('\n'));
    const needs = own.flatMap(([head = '']) => expand(head.replace(/[#;].*/, ''), variables).split(/\s+/));
    const recipe = own.flatMap(([head = '', ...lines]) => [
      ...head.replace(/#.*/, '').split(/;(.*)/).slice(1, 2),
      ...lines,
    ]);
    const commands = recipe.map((line) => {
      const [, marks = '', command = ''] =
        /^([\s@+-]*)(.*)/s.exec(expand(withoutLoops(line.replaceAll('$@', target), variables), variables, shells)) ??
        [];
      return marks.includes('-') ? `${command} || true` : command;
    });
    const bodies = [
      ...needs
        .filter((need) => rulesFor(need).length > 0)
        .map((need) => (need.includes('$') ? UNKNOWN : commandFor(need))),
      ...shells.map((shell) => `{ ${shell}\n} || true`),
      ...commands,
    ];
    return own.length > 0
      ? { call: { runner: 'make', dir, name: target }, command: commandFor(target), bodies }
      : undefined;
  };
  const named = rest.map(({ value }) => value).filter((value) => !/=|^\d+$|\$/.test(value));
  const byDefault =
    Reflect.get(variables, '.DEFAULT_GOAL') ?? rules.find(({ target }) => !/^\.|%/.test(target))?.target;
  return allFound((named.length > 0 ? named : [byDefault ?? '']).map(taskFor));
};
