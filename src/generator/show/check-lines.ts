import { ROOT } from '../../runtime/model/paths.js';
import { someOf } from '../../runtime/report/some-of.js';
import { printable } from '../../runtime/report/terminal.js';
import { DEPLOYS, type Fate, IS_A_VARIANT, NOT_IN_CI, type Unchecked } from '../checks/fate.js';
import { groupBy } from '../detect/survey.js';

const WIDEST_COLUMN = 48;
const APPS_SHOWN = 3;

function destination(fate: Fate): string {
  if (fate.becomes === 'gate') return `gate ${fate.gate}`;
  if (fate.becomes === 'nothing') return fate.gate ? `${fate.why}; by hand: bin/snuff ${fate.gate}` : fate.why;
  const apps = fate.apps.length > APPS_SHOWN ? `${fate.apps.length} apps` : someOf(fate.apps);
  return `${fate.step} step${apps === ROOT ? '' : ` of ${apps}`}`;
}

/** Each command, under the file that it comes from, with what becomes of it. */
function bySource(fates: Fate[]): string[] {
  const rows = [...groupBy(fates, ({ command }) => command).values()].map((same) => ({
    ...(same[0] as Fate),
    outcome: same.map(destination).join(', and '),
  }));
  const width = Math.max(0, ...rows.map(({ command }) => command.length).filter((length) => length <= WIDEST_COLUMN));
  return [...groupBy(rows, ({ source }) => source)].flatMap(([source, group]) => [
    `  ${printable(source)}`,
    ...group.map(({ command, outcome }) => `    ${printable(`${command.padEnd(width)}  → ${outcome}`)}`),
  ]);
}

export function checkedLines(fates: Fate[]): string[] {
  return bySource(fates.filter(({ becomes }) => becomes !== 'nothing'));
}

/** A matrix repeats each of its commands for every leg. Past a few, those of one file are told in one line. */
function withoutVariants(unchecked: Unchecked[]): Unchecked[] {
  const groups = groupBy(
    unchecked,
    ({ source, why, command }) => `${source} ${why.endsWith(IS_A_VARIANT) ? why : command}`,
  );
  return [...groups.values()].flatMap((same) => {
    const [first, ...rest] = same as [Unchecked, ...Unchecked[]];
    return rest.length > 1 ? { ...first, command: `${first.command} (and ${rest.length} more)` } : same;
  });
}

/** What publishes or deploys is no check, so only the plan's JSON has it. */
export function notCheckedLines(fates: Fate[]): string[] {
  const unchecked = withoutVariants(
    fates.filter((fate) => fate.becomes === 'nothing').filter(({ why }) => !why.endsWith(DEPLOYS)),
  );
  const inMembers = unchecked.filter(({ why, source }) => why === NOT_IN_CI && source.includes('/'));
  const byTask = groupBy(inMembers, ({ command }) => command.replace(/^cd .*? && /, ''));
  // The members of a workspace tend to have the same scripts.
  const repeated = [...byTask].filter(([, same]) => same.length > APPS_SHOWN);
  const isRepeated = new Set(repeated.flatMap(([, same]) => same));
  return bySource([
    ...unchecked.filter((fate) => !isRepeated.has(fate)),
    ...repeated.map(
      ([command, same]): Fate => ({
        source: 'In several apps',
        command: `${command} (in ${same.length})`,
        becomes: 'nothing',
        why: NOT_IN_CI,
      }),
    ),
  ]);
}
