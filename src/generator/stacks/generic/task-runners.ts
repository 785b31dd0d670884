import type { StepName } from '../../../runtime/model/traits.js';
import { makeRules } from '../../../runtime/stacks/makefile.js';
import type { OwnCommand } from '../../checks/own-check.js';
import type { App, Call, Recipe } from './recipe.js';

/** By name: each task's prerequisites and commands. */
type Tasks = Map<string, string>;

const JUST_RECIPE = /^@?([\w-]+)(?: +(?:\*\w+|\$?\w+=(?:"[^"]*"|'[^']*'|\S+)))* *:(?!=)(.*(?:\n+[ \t]+.*)*)/gm;
const DOES_MORE =
  /(?<![\w./-])(?:sudo|ssh|scp|rsync|curl|wget|docker|podman|kubectl|helm (?!lint)|aws|gcloud|gh|psql|mysql|dropdb|install|deploy|publish|release|upload|push|apply|destroy|git (?:clean|reset|checkout|stash|commit))(?![\w/.-])/;
/** The first that exists is the step. */
const USUAL_NAMES: [StepName, string[]][] = [
  ['lint', ['lint']],
  ['build', ['build', 'all']],
  ['test', ['test', 'tests', 'check']],
];

function makeTasks({ has, text }: Pick<App, 'has' | 'text'>): Tasks {
  const tasks: Tasks = new Map();
  const name = ['GNUmakefile', 'makefile', 'Makefile'].find(has) ?? '';
  // A blank line, a comment or a condition does not end a recipe.
  const read = (path: string): string => text(path).replace(/^ *(?:ifn?eq|ifn?def|else|endif)\b.*\n|^#.*\n|^\n/gm, '');
  for (const { target, body } of makeRules(name, read)) tasks.set(target, `${tasks.get(target) ?? ''}${body}\n`);
  return tasks;
}

function justTasks({ text }: Pick<App, 'text'>): Tasks {
  const source = ['justfile', 'Justfile', '.justfile'].map(text).find(Boolean) ?? '';
  return new Map([...source.matchAll(JUST_RECIPE)].map(([, name = '', body = '']) => [name, body]));
}

export const TASKS_OF = { make: makeTasks, just: justTasks };

/** The task with all that it names as a prerequisite or calls, near and far. */
function reachedFrom(name: string, tasks: Tasks): Set<string> {
  const reached = new Set([name]);
  for (const task of reached) {
    const [needs = '', ...lines] = (tasks.get(task) ?? '').replace(/#.*/g, '').split('\n');
    const words = [needs, ...lines.filter((line) => /MAKE|\bmake |\bjust /.test(line))].join(' ').split(/[\s()]+/);
    for (const word of words) if (tasks.has(word)) reached.add(word);
  }
  return reached;
}

function onlyChecks(name: string, tasks: Tasks): boolean {
  const text = [...reachedFrom(name, tasks)].map((task) => tasks.get(task)).join('\n');
  return tasks.has(name) && !DOES_MORE.test(text.replace(/#.*|\becho .*?(?=&&|;|$)/gm, ''));
}

/** The tasks that make its folder an app, if they do nothing but check. */
export function checkTasks(tasks: Tasks): { name: string; isSafe: boolean }[] {
  const names = USUAL_NAMES.flatMap(([step, usual]) => (step === 'build' ? [] : usual));
  return names.filter((name) => tasks.has(name)).map((name) => ({ name, isSafe: onlyChecks(name, tasks) }));
}

function recipeFor(runner: keyof typeof TASKS_OF, start: string[]): Recipe {
  return {
    tools: /(?!)/,
    calls(app) {
      const tasks = TASKS_OF[runner](app);
      const through = (name: string): OwnCommand[] =>
        app.commands.filter(({ via }) =>
          via.some((call) => call.runner === runner && call.dir === app.dir && call.name === name),
        );
      const isSafe = (name: string): boolean => onlyChecks(name, tasks) && !app.harmIn(`${runner} ${name}`);
      const isEnforced = ({ trigger }: OwnCommand): boolean => trigger !== 'task';
      const chosen = new Map(
        USUAL_NAMES.flatMap(([step, names]) => {
          const name = names.find(isSafe);
          // Where CI runs checks and leaves out the linter, the code may never have passed it.
          const isLeftOut = step === 'lint' && app.checks.some(isEnforced) && !through('lint').some(isEnforced);
          return name && !isLeftOut ? [[step, name] as const] : [];
        }),
      );
      const formatter = ['format', 'fmt'].find((name) => isSafe(name) && through(name).some(isEnforced));
      if (formatter) chosen.set('format', formatter);
      return [...chosen].map(([step, name]): Call => {
        const build = step === 'test' ? chosen.get('build') : undefined;
        // `bin/changed` runs no build step, so the tests have to bring the build up to date.
        const first = build && !reachedFrom(name, tasks).has(build) ? [build] : [];
        return { step, argv: [...start, ...first, name], standsFor: through(name) };
      });
    },
  };
}

/** Make goes by mtimes, and by prerequisites that are often incomplete. -B makes all that a fresh clone would. */
export const make = recipeFor('make', ['make', '-B']);
export const just = recipeFor('just', ['just']);
