import { nameOf, parentOf, ROOT } from '../../runtime/model/paths.js';
import { someOf } from '../../runtime/report/some-of.js';
import { printable } from '../../runtime/report/terminal.js';
import type { PassedOver } from '../detect/find-apps.js';
import { groupBy } from '../detect/survey.js';
import type { HookChange } from '../plan/git-hooks.js';
import type { FileAction, Plan, PlannedApp } from '../plan/plan.js';
import { commandLine } from '../write/add-tools.js';
import { checkedLines, notCheckedLines } from './check-lines.js';

const NAMES_SHOWN = 5;

export function appName(dir: string): string {
  return dir === ROOT ? '. (the repo root)' : printable(dir);
}

function row(label: string, text: string): string {
  return `    ${label.padEnd(13)}${text}`;
}

function appDetails({ setups, coverage, fromTurbo }: PlannedApp): string[] {
  const all = [...setups.values()];
  return [
    ...[...setups].flatMap(([stack, { choices }]) =>
      choices.map(({ step, tool, why }) => row(step, `${setups.size > 1 ? `[${stack}] ` : ''}${tool}: ${why}`)),
    ),
    ...(coverage ? [row('coverage', `${coverage.bar}: ${coverage.why}`)] : []),
    ...Object.entries(fromTurbo).map(([key, values]) => row(key, `${printable(someOf(values))}: from turbo.json`)),
    ...all.flatMap((it) => it.manualGates ?? []).map(({ run, why }) => row('manual gate', `${run}: ${why}`)),
    ...all.flatMap((it) => it.notes ?? []).map((note) => row('note', note)),
  ];
}

/** Apps that are set up alike share one description. A listed app is only named. */
function appLines(apps: PlannedApp[]): string[] {
  const isRerun = apps.some(({ isNew }) => !isNew);
  const heading = ({ dir, stacks, isNew }: PlannedApp) =>
    `  ${appName(dir)}  ${stacks.join(' + ')}${isRerun && isNew ? '  (new)' : ''}`;
  const groups = groupBy(apps, (app) => (app.isNew ? appDetails(app).join('\n') : ''));
  return [...groups].flatMap(([details, alike]) => [...alike.map(heading), ...(details ? [details] : [])]);
}

function passedOverLines(passedOver: PassedOver[]): string[] {
  return [...groupBy(passedOver, ({ why }) => why)].map(([why, group]) => {
    const names = group.map(({ dir }) => printable(dir));
    return `  ${someOf(names, NAMES_SHOWN)}: ${why}${group[0]?.advice ? `. ${group[0].advice}` : ''}`;
  });
}

function fileLines(files: FileAction[]): string[] {
  const groups = groupBy(files, ({ path, status, why }) =>
    why || parentOf(path) === ROOT ? path : `${status}\0${parentOf(path)}`,
  );
  return [...groups.values()].flatMap((group) => {
    const [{ path, status, why, diff }] = group as [FileAction];
    const names = group.length > 1 ? `${parentOf(path)}/{${group.map((it) => nameOf(it.path)).join(',')}}` : path;
    const changes = diff?.split('\n').map((line) => `      ${line}`) ?? [];
    return [`  ${status.padEnd(11)}${printable(names)}${why ? `  ${why}` : ''}`, ...changes];
  });
}

function hookLine(hook: HookChange): string {
  const backup = 'backup' in hook && hook.backup ? `  the old one goes to ${printable(hook.backup)}` : '';
  const restore = 'restore' in hook && hook.restore ? '  the one that it replaced comes back' : '';
  const name = 'manager' in hook && hook.manager ? `${hook.name}, through ${hook.manager.name}` : hook.name;
  return `  ${hook.state.padEnd(11)}${printable(hook.advice ?? name)}${backup}${restore}`;
}

export function planText(plan: Plan, installs: boolean): string {
  const { apps, passedOver, checks, files, hooks, additions, notes, newChecks } = plan;
  const sections: [string, string[]][] = [
    ['Apps', appLines(apps)],
    [
      'Not apps (to use one, list it under apps: in snuff.yaml)',
      passedOverLines(passedOver.filter(({ advice }) => !advice)),
    ],
    ['Nothing checks these', passedOverLines(passedOver.filter(({ advice }) => advice))],
    ["The repo's own checks", checkedLines(checks)],
    ['Not checked', notCheckedLines(checks)],
    ['New since snuff.yaml was written', newChecks.map((command) => `  ${printable(command)}`)],
    ['Files', fileLines(files)],
    ['Git hooks', hooks.map(hookLine)],
    [installs ? 'Tools to add' : 'Tools for you to add', additions.map((it) => `  ${commandLine(it)}`)],
    ['Notes', notes.map((note) => `  ${note}.`)],
  ];
  return sections
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => `${title}\n${lines.join('\n')}\n\n`)
    .join('');
}
