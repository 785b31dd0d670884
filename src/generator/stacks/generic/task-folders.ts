import { doubtAbout } from '../../../runtime/config/not-apps.js';
import { foldersAbove, inDir, isWithin, nameOf, parentOf } from '../../../runtime/model/paths.js';
import { ECOSYSTEMS, wordsIn } from '../../../runtime/stacks/ecosystems.js';
import { harmIn } from '../../checks/harm.js';
import type { Survey } from '../../detect/survey.js';
import { checkTasks, TASKS_OF } from './task-runners.js';

const DOCS = /^(?:docs?|documentation|man|site|website)$/i;
/** A task runner that compiles has a product of its own. */
const COMPILES = /\$[({](?:CC|CXX|FC)\b|\.o\b|\s(?:cc|gcc|g\+\+|clang|zig|ghc)\s/;

interface TaskFolder {
  dir: string;
  stack: string;
  /** Why it is not an app, if it is none. */
  why?: string;
}

/** The folders with a Makefile or justfile that has check-like tasks, and no other project. `apps` are those of other stacks. */
export function taskFolders(survey: Survey, apps: string[]): TaskFolder[] {
  const { files } = survey;
  const unsafe = new Set<string>();
  const runners = new Map<string, string>();
  const compiling = new Set<string>();
  for (const stack of ['make', 'just'] as const) {
    for (const dir of wordsIn(ECOSYSTEMS[stack].manifests).flatMap(files.named).map(parentOf)) {
      const has = (name: string): boolean => files.has(inDir(dir, name));
      const text = (name: string): string => files.text(inDir(dir, name)) ?? '';
      const tasks = TASKS_OF[stack]({ has, text });
      const checks = checkTasks(tasks);
      if (runners.has(dir) || apps.includes(dir) || checks.length === 0) continue;
      if (!checks.some(({ name, isSafe }) => isSafe && !harmIn(`${stack} ${name}`, dir, survey))) unsafe.add(dir);
      runners.set(dir, stack);
      if (COMPILES.test([...tasks].flat().join(' '))) compiling.add(dir);
    }
  }
  const taken = new Set(apps);
  const doubtOf = (dir: string): string | undefined => {
    if (foldersAbove(dir).some((folder) => taken.has(folder))) return 'a part of the app around it';
    if (DOCS.test(nameOf(dir))) return 'a helper for the docs';
    if (unsafe.has(dir)) return 'a project whose tasks do more than check, such as install, deploy or reset files';
    const below = [...apps, ...runners.keys()].filter(
      (other) => other !== dir && isWithin(other, dir) && !doubtAbout(other) && !unsafe.has(other),
    );
    return below.length > 0 && !compiling.has(dir) ? 'a wrapper over the apps below it' : undefined;
  };
  const depthOf = (dir: string): number => foldersAbove(dir).length;
  return [...runners]
    .sort(([a], [b]) => depthOf(a) - depthOf(b))
    .map(([dir, stack]) => {
      const why = doubtAbout(dir) ?? doubtOf(dir);
      if (!why) taken.add(dir);
      return { dir, stack, why };
    });
}
