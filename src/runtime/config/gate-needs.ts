import picomatch from 'picomatch';
import { appId } from '../model/layout.js';
import { isWithin, ROOT } from '../model/paths.js';
import type { Gate, StepNeed } from '../model/project.js';
import { STEP_NAMES } from '../model/traits.js';
import type { Manifest } from './manifest-schema.js';
import { appDirOf } from './resolve-apps.js';

export const NEEDABLE_STEPS = ['dependencies', ...STEP_NAMES] as const;

/** What a need of the form `APP:STEP` stands for among the apps in `dirs`. Undefined when it is no such need. */
export function stepsNamed(need: string, dirs: string[]): StepNeed[] | undefined {
  const step = NEEDABLE_STEPS.find((name) => need.endsWith(`:${name}`));
  if (!step) return undefined;
  const target = appDirOf(need.slice(0, -step.length - 1));
  const of = (dir: string): StepNeed => ({ app: appId(dir), step });
  if (dirs.includes(target)) return [of(target)];
  if (/[*?{]/.test(target)) {
    const matches = picomatch(target, { dot: true });
    return dirs.filter((dir) => (dir === ROOT ? target === '**' : matches(dir))).map(of);
  }
  // The root of a workspace need not be an app. Its members run its install.
  const members = step === 'dependencies' ? dirs.filter((dir) => isWithin(dir, target)) : [];
  return members.length > 0 ? members.map((dir) => ({ ...of(dir), installDir: target })) : undefined;
}

/**
 * Says which apps each gate rests on through its steps. A gate that an app needs, such as a code generator, may need
 * that same app's install. It then rests on the install alone, or the two would be in a cycle.
 */
export function setAppsRestedOn(gates: Gate[], { apps = {} }: Manifest): void {
  const byName = new Map(gates.map((gate) => [gate.name, gate]));
  const neededByApps = new Set(Object.values(apps).flatMap(({ needs = [] }) => needs));
  for (const name of neededByApps) for (const need of byName.get(name)?.needs ?? []) neededByApps.add(need);
  for (const gate of gates) {
    const steps = gate.steps.filter(({ step }) => step !== 'dependencies' || !neededByApps.has(gate.name));
    gate.restsOn = [...new Set([...gate.needs, ...steps.map(({ app }) => app)])];
  }
}
