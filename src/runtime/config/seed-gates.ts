import { ROOT } from '../model/paths.js';
import type { App } from '../model/project.js';
import { bareCommand, GATE_SOURCES, type Guess } from '../stacks/gate-sources.js';
import type { RepoFiles } from '../stacks/stack.js';

export interface Seed {
  name: string;
  run: string;
  needs?: string[];
}

const CHECK_NAME = /^(type-?check|check-types|lint|(format|fmt)[:-]check|vet|check|build|test)$/;
/** It would never end, always fail, or call us again. */
const UNFIT = /--watch(?!\w*=false)|no test specified|\bsnuff\b|\bbin\/(ci|_dispatch)\b/;

function wordsOf(text = ''): string[] {
  return text.split(/[^\w./-]+/).filter(Boolean);
}

function isRunByApps(apps: App[], file: string, [, , body]: Guess): boolean {
  if (file !== 'Makefile') return apps.some((app) => app.dir === ROOT || app.installs.some(({ dir }) => dir === ROOT));
  const marks = apps.flatMap((app) => [app.dir, ...app.inputs.tools.map((tool) => tool.name)]);
  const isAppWork = (word: string): boolean =>
    marks.includes(word.replace(/^\.\/|\/$/g, '')) || CHECK_NAME.test(word.replace('bin/', ''));
  return apps.length > 0 && wordsOf(body).some(isAppWork);
}

/** Gates for the checks that the files in a folder declare, leaving out what the apps run and what is there twice. */
export function seedGates(files: RepoFiles, apps: App[], takenNames: string[]): Seed[] {
  const taken = new Set(takenNames);
  const chosen: Guess[] = [];
  const calls = ([, , body]: Guess, [, run]: Guess): boolean => !!body?.includes(bareCommand(run));
  const all = Object.entries(GATE_SOURCES).flatMap(([file, [prefix, guess]]) => {
    const text = files.text(file);
    const seeds = new Map<string, Seed>();
    for (const one of text === undefined ? [] : guess(files, text)) {
      const [name, run, body = ''] = one;
      const isRepeat =
        seeds.has(name) || chosen.some((other) => other[0] === name && (calls(one, other) || calls(other, one)));
      if (!CHECK_NAME.test(name) || UNFIT.test(body) || isRepeat || isRunByApps(apps, file, one)) continue;
      const seed = { name: taken.has(name) ? `${prefix}-${name}` : name, run };
      seeds.set(name, seed);
      taken.add(seed.name);
      chosen.push(one);
    }
    const [build, test] = [seeds.get('build'), seeds.get('test')];
    if (build && test) test.needs = [build.name];
    return [...seeds.values()];
  });
  const [build, test] = ['build', 'test'].map((name) => all.find((seed) => seed.name === name));
  if (build && test) test.needs = [...new Set([...(test.needs ?? []), build.name])];
  return all;
}
