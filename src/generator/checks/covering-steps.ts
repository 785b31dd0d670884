import picomatch from 'picomatch';
import { isWithin, ROOT } from '../../runtime/model/paths.js';
import type { StepName } from '../../runtime/model/traits.js';
import type { Setup } from '../stacks/detector.js';
import type { Adopting } from './adopting.js';
import type { OwnCheck, TaskCall } from './own-check.js';

/** The steps that do a check's work. */
export interface Cover {
  step: StepName;
  apps: string[];
  /** False when the check also judges files that those apps do not hold. */
  isWhole: boolean;
}

function matching(globs: string[], paths: string[]): string[] {
  const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const isMatch = picomatch(
    globs.filter((glob) => !glob.startsWith('!')),
    { ignore, dot: true },
  );
  return paths.filter((path) => isMatch(path));
}

function claimsAt(
  cwd: string,
  { apps, map }: Adopting,
  ask: (setup: Setup) => StepName | undefined,
): Omit<Cover, 'isWhole'> | undefined {
  const owner = map.ownerOf(cwd);
  const claims = apps
    .filter(({ dir }) => dir === owner || isWithin(dir, cwd))
    .map(({ dir, setups }) => ({ dir, step: [...setups.values()].map(ask).find(Boolean) }))
    .filter(({ step }) => step);
  const step = claims[0]?.step;
  return step && { step, apps: claims.map(({ dir }) => dir) };
}

export function coverOfTask(task: TaskCall, at: Adopting): Cover | undefined {
  const claims = claimsAt(task.dir, at, (setup) => setup.stepForTask?.(task));
  return claims && { ...claims, isWhole: true };
}

export function coverOf(check: OwnCheck, at: Adopting): Cover | undefined {
  const claims = claimsAt(check.cwd, at, (setup) => setup.stepFor?.(check));
  const isClaimed = (path: string): boolean => !!claims?.apps.includes(at.map.ownerOf(path) ?? '');
  // Only an app that holds the whole repo also holds the files that will be added later.
  const isWhole =
    !check.files ||
    !check.args.includes('{files}') ||
    (!!claims?.apps.includes(ROOT) && matching(check.files, at.survey.paths).every(isClaimed));
  return claims && { ...claims, isWhole };
}
