import { foldersAbove, inDir } from '../../../runtime/model/paths.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import { CHECKOUT, commandText, UNKNOWN, type Word } from '../shell-words.js';
import { allFound, type Runner, type Task } from './task.js';

const NAMES = ['justfile', 'Justfile', '.justfile'];
const RECIPE = /^@?([\w-]+)((?: +[^:\n]*)?):(?!=)([^#\n]*).*((?:\n+[ \t]+.*)*)/gm;
const VARIABLE = /^(?:export +)?([\w-]+) *:= *["']([^"'\n]*)["'] *$/gm;

interface Recipe {
  name: string;
  parameters: string[];
  needs: string[];
  body: string;
}

export function readJustfile(
  dir: string,
  files: RepoFiles,
): { source: string; recipes: Recipe[]; text: string } | undefined {
  const source = NAMES.map((name) => inDir(dir, name)).find((path) => files.has(path));
  if (!source) return undefined;
  const text = (files.text(source) ?? '').replaceAll('\\\n', ' ');
  const recipes = [...text.matchAll(RECIPE)].map(([, name = '', parameters = '', needs = '', body = '']) => ({
    name,
    parameters: parameters.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [],
    needs: (needs.match(/\([^)]*\)|[\w-]+/g) ?? []).map((need) => need.replace(/[()]/g, '')),
    body: body.trim(),
  }));
  return { source, recipes, text };
}

export const just: Runner = (program, { words, cwd }, files) => {
  const dir = program === 'just' ? [cwd, ...foldersAbove(cwd)].find((at) => readJustfile(at, files)) : undefined;
  const justfile = dir === undefined ? undefined : readJustfile(dir, files);
  if (dir === undefined || !justfile) return undefined;
  const taskFor = ({ name, parameters, needs, body }: Recipe, args: Word[]): Task => {
    const values = new Map([...justfile.text.matchAll(VARIABLE)].map(([, key, value]) => [key, value]));
    for (const [index, parameter] of parameters.entries()) {
      const [, many, key, byDefault = ''] = /^([*+]?)\$?([\w-]+)(?:=["']?([^"']*))?/.exec(parameter) ?? [];
      values.set(key, commandText(args.slice(index, many ? undefined : index + 1)) || byDefault);
    }
    values.set('justfile_directory()', `${CHECKOUT}/${dir}`).set('just_executable()', 'just');
    const filled = body.replace(/\{\{\s*(.*?)\s*\}\}/g, (_, key) => values.get(key) ?? UNKNOWN);
    const lines = filled
      .split('\n')
      .map((line) => line.replace(/^\s*@?(-?)@?(.*)/, (_, mayFail, rest) => (mayFail ? `${rest} || true` : rest)));
    const script = /^#!.*\b(?:ba|z)?sh\b/.test(filled) ? filled : UNKNOWN;
    return {
      call: { runner: 'just', dir, name },
      command: `just ${name} ${commandText(args)}`.trim(),
      bodies: [...needs.map((need) => `just ${need}`), ...(filled.startsWith('#!') ? [script] : lines)],
    };
  };
  const tasks: (Task | undefined)[] = [];
  const rest = words.slice(1);
  do {
    const name = rest.shift()?.value;
    const recipe = justfile.recipes.find((one) => name === undefined || one.name === name);
    const takesAll = recipe?.parameters.some((parameter) => /^[*+]/.test(parameter));
    tasks.push(recipe && taskFor(recipe, rest.splice(0, takesAll ? rest.length : recipe.parameters.length)));
  } while (rest.length > 0);
  return allFound(tasks);
};
