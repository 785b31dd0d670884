import { inDir } from '../../../runtime/model/paths.js';
import { ownCommands } from '../../checks/own-checks.js';
import type { DetectionContext } from '../detector.js';

/** For a stack: the other build that its project may keep, and that one's files. */
const OTHER_BUILD: Record<string, [stack: string, files: string[]]> = {
  gradle: ['maven', ['pom.xml']],
  maven: ['gradle', ['build.gradle', 'build.gradle.kts']],
  cmake: ['make', ['Makefile', 'GNUmakefile']],
};

/** Where a project keeps two builds, the one that its CI calls. */
export function calledBuild(stack: string, dir: string, context: DetectionContext): string {
  const [other, names] = OTHER_BUILD[stack] ?? [];
  if (!other || !names?.some((name) => context.files.has(inDir(dir, name)))) return stack;
  const called = ownCommands(dir, context)
    .filter(({ trigger, obstacle }) => trigger === 'ci' && !obstacle)
    .flatMap(({ words: [program = ''], via }) => [
      /(?:^|\/)(mvn|gradle|cmake)w?$/.exec(program)?.[1]?.replace('mvn', 'maven'),
      via.some((task) => task.runner === 'make' && task.dir === dir) && 'make',
    ]);
  return called.includes(other) && !called.includes(stack) ? other : stack;
}
