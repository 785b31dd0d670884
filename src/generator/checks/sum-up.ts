import { groupBy } from '../detect/survey.js';
import { type Group, leavesOf } from './call.js';
import { DEPLOYS, type Fate, IS_A_VARIANT, NOT_AN_APP, NOT_IN_CI, type Unchecked } from './fate.js';
import { atRoot } from './gate-list.js';
import type { Entry } from './own-check.js';

/** More commands than these, that are all left out, are told in one line. */
const MOST_LISTED = 3;
const IN_PART = 'in part: ';

function destinationOf(fate: Fate): string {
  return fate.becomes === 'step' ? fate.step : `gate ${fate.gate ?? ''}`;
}

function isUnchecked(fate: Fate): fate is Unchecked {
  return fate.becomes === 'nothing' && !fate.gate;
}

/** The first one's reason, and the command that it is about. A folder that is left out must not hide an app's loss. */
function reasonFor(fates: Unchecked[], command: string, entry: Entry): string {
  const inApps = fates.filter(({ why }) => why !== NOT_AN_APP);
  const [first, ...rest] = inApps.length > 0 ? inApps : fates;
  const { why = '', command: inner } = first ?? {};
  const isGeneral = inner === command || why.includes(': ') || [NOT_IN_CI, NOT_AN_APP, entry.obstacle].includes(why);
  return isGeneral ? why : `${inner}${rest.length > 0 ? ` and ${rest.length} more` : ''}: ${why}`;
}

/** One line says what becomes of a task whose commands all fare alike. */
export function sumUpGroup(group: Group, fates: Fate[], entry: Entry): Fate[] {
  const command = atRoot(group.cwd, group.text);
  const alike = [...groupBy(fates, destinationOf).values()];
  const isAllAlike = alike.length === 1;
  const isFanOut = !group.task && !group.isWhole;
  return alike.flatMap((same): Fate[] => {
    const first = same[0] as Fate;
    if (isUnchecked(first)) {
      const isOneLine = (isAllAlike && !(group.isWhole && group.isListOnly)) || same.length > MOST_LISTED;
      const why = `${isAllAlike ? '' : IN_PART}${reasonFor(same.filter(isUnchecked), command, entry)}`;
      return isOneLine ? [{ ...first, command, why }] : same;
    }
    // A gate for its checks leaves out its chores, so it does not stand for the task.
    const isCut = first.becomes === 'gate' && leavesOf(group).some(({ meaning }) => meaning.is === 'other');
    if (group.isWhole || isCut || !(isAllAlike || (isFanOut && first.becomes === 'step'))) return same;
    const apps = [...new Set(same.flatMap((fate) => (fate.becomes === 'step' ? fate.apps : [])))];
    return [first.becomes === 'step' ? { ...first, command, apps } : { ...first, command }];
  });
}

/** So does one line for a long job that checks nothing that we know, or that cannot run here at all. */
export function sumUpJob(fates: Fate[], entries: Entry[], hasChecks: boolean): Fate[] {
  const unchecked = fates.filter(isUnchecked);
  const [entry] = entries;
  const isForeign = entries.some(
    ({ obstacle = '' }) => obstacle === DEPLOYS || /another repo|^the job /.test(obstacle),
  );
  const isNamedAsCheck = /lint|check|test|verif|valid/i.test(
    `${entry?.name} ${unchecked.map(({ command }) => command)}`,
  );
  if (entry?.trigger !== 'ci' || unchecked.length <= MOST_LISTED || !(isForeign || !(hasChecks || isNamedAsCheck)))
    return fates;
  const command = `job ${entry.name} of ${entry.source}`;
  const why = reasonFor(unchecked, command, entries.find(({ obstacle }) => obstacle) ?? entry);
  const isLeftOut = new Set(unchecked.map((fate) => fate.command));
  return [
    ...fates.filter((fate) => !isLeftOut.has(fate.command)),
    { source: entry.source, command, becomes: 'nothing', why },
  ];
}

/** With other variables, the same words are another check. */
function isVariantInCi({ why, source }: Unchecked): boolean {
  return why.endsWith(IS_A_VARIANT) && /\.ya?ml$/.test(source);
}

/** A command that several jobs or tasks reach is told once, and not as unchecked if one of them has it run. */
export function distinct(fates: Fate[]): Fate[] {
  return [...groupBy(fates, ({ command }) => command).values()].flatMap((same) => {
    const running = same.filter(
      (fate) => fate.becomes !== 'nothing' || fate.why.startsWith(IN_PART) || isVariantInCi(fate),
    );
    return [...groupBy(running.length > 0 ? running : same, destinationOf).values()].flatMap((alike) =>
      alike.slice(0, 1),
    );
  });
}
