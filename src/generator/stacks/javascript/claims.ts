// Which of the repo's checks and scripts an app's steps stand for.
import { inDir } from '../../../runtime/model/paths.js';
import type { StepName } from '../../../runtime/model/traits.js';
import { drivesBrowser } from '../../../runtime/stacks/javascript-steps/browser-tests.js';
import { runsMembers } from '../../../runtime/stacks/javascript-steps/script-calls.js';
import { commandsOf } from '../../../runtime/stacks/javascript-steps/script-commands.js';
import { TSCONFIG } from '../../../runtime/stacks/javascript-tsconfig.js';
import type { OwnCheck, TaskCall } from '../../checks/own-check.js';
import type { DetectionContext, Setup } from '../detector.js';
import type { DetectedApp } from './app.js';
import { splitsByMember } from './root-split.js';
import { callOf, scriptsOn } from './same-check.js';
import { commandsUnder } from './script-safety.js';
import { covers, type StepLine } from './step-line.js';

/** For an app that heads a workspace: whether its check also judges members, which would not run their part of it. */
function spansMembers(check: OwnCheck, app: DetectedApp, context: DetectionContext): boolean {
  if (check.cwd !== app.dir || app.workspace.dir !== app.dir) return false;
  const members = [...app.workspace.members].filter((dir) => context.filesOf(dir).length > 0);
  if (members.length === 0 || check.kind === 'build' || check.kind === 'generate') return false;
  if (check.kind === 'types') {
    const leansOnRoot = (dir: string): boolean =>
      !app.files.has(inDir(dir, TSCONFIG)) && context.filesOf(dir).some((path) => /\.[cm]?tsx?$/.test(path));
    return check.args.some((arg) => /^(?:-b|--build)$/.test(arg)) || members.some(leansOnRoot);
  }
  const call = callOf(check, app, app);
  const staysInApp = call?.operands.length && call.operands.every((path) => path !== '.' && app.holds(path));
  return !staysInApp && !splitsByMember({ call, words: check.words, text: check.words.join(' ') }, app);
}

export function claimsOf(
  lines: StepLine[],
  app: DetectedApp,
  context: DetectionContext,
): Pick<Setup, 'stepFor' | 'stepForTask'> {
  const stepFor = (check: OwnCheck): StepName | undefined =>
    spansMembers(check, app, context) ? undefined : lines.find((line) => covers(line, check, app))?.step;
  const stepForTask = ({ runner, dir, name }: TaskCall): StepName | undefined => {
    if (runner !== 'script' || dir !== app.dir || !(name in app.scripts)) return undefined;
    // A step may run the script only in part, or share it with another.
    const own = lines.filter(({ plan }) => !plan.runsIn && !plan.isFromLint);
    const parts = commandsOf(name, app, app).map(({ text }) => text);
    const line =
      own.findLast(({ plan }) => plan.scripts?.includes(name)) ??
      own.find(({ plan }) => {
        const inside = plan.commands.filter(({ script, from }) => script === name || from === name);
        return (
          inside.some(({ script }) => script === name) ||
          (inside.length > 0 && parts.every((part) => inside.some(({ text }) => text === part)))
        );
      });
    const isCut =
      commandsOf(name, app, app).some((command) => drivesBrowser(command, app)) ||
      commandsUnder(name, app).some((command) => runsMembers(command, app)) ||
      app.checks.some((check) => scriptsOn(check, app).includes(name) && spansMembers(check, app, context));
    return isCut ? undefined : line?.step;
  };
  return { stepFor, stepForTask };
}
