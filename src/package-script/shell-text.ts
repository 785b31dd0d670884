import { shellQuote } from '../runtime/model/shell-quote.js';
import { type Package, pathFrom } from '../runtime/stacks/javascript-steps/package.js';
import { programOf } from '../runtime/tools/javascript/shell-words.js';
import { managerVariables } from './manager-variables.js';
import { isLocal, launcherOf, programFolders, requireInstalled } from './programs.js';
import type { Action, Request, Run } from './request.js';

const MANAGER = /^(?:npm|pnpm|yarn|bun)$/;
const LONGEST_ANNOUNCEMENT = 300;

function wrapperOf({ command }: Run, { report }: Request): string[] {
  return (report && command.measure?.wrapper?.(report)) || [];
}

/** A command in a form that another program can start. */
function startable(words: string[], pkg: Package): string[] {
  const program = programOf(words);
  const variables = words.slice(0, words.indexOf(program));
  const launched = [...launcherOf(program, pkg), ...words.slice(variables.length)];
  return variables.length > 0 ? ['env', ...variables, ...launched] : launched;
}

/** The words that start a run, without the package manager's variables. */
export function commandLine(run: Run, request: Request): string {
  const pkg = request.plan.runsIn ?? request.app;
  const wrapper = wrapperOf(run, request);
  // A script's own NODE_OPTIONS would displace the observer.
  const observed = (word: string): string =>
    request.preload ? word.replace(/^NODE_OPTIONS=/, (name) => name + shellQuote(`${request.preload}`)) : word;
  return [...(wrapper.length > 0 ? startable(wrapper, pkg) : []), ...startable(run.words.map(observed), pkg)].join(' ');
}

/** A call of `bin/_lib/rewrite.sh`, which takes one `./path` on each line. */
function onCopies(files: string[], check: string, write: string): string {
  const list = files.map((file) => `./${file.replaceAll('\n', '\x02')}`).join('\n');
  return `use rewrite; _check() { ${check}; }; _write() { ${write}; }; _rewrite ${shellQuote(list)} _check _write`;
}

function linesOf(run: Run, request: Request, root: string): string[] {
  const { app, plan, report } = request;
  const { command, eachFile, rewrite, guards } = run;
  const line = commandLine(run, request);
  const shown = line.length > LONGEST_ANNOUNCEMENT ? `${line.slice(0, LONGEST_ANNOUNCEMENT)}…` : line;
  const announce = `_announce ${shellQuote(shown)}`;
  if (eachFile) {
    return [announce, `printf '%s\\0' ${eachFile.map(shellQuote).join(' ')} | xargs -0 -n 1 -P 4 ${line} || return 1`];
  }
  if (run.onlyNew) return [announce, `new_findings ${line} || return`];
  if (run.onlyErrorsIn)
    return [announce, `_only_errors_in ${shellQuote(run.onlyErrorsIn.join('\n'))} ${line} || return`];
  const variables = command.from ? managerVariables(plan.runsIn ?? app, command.from, root) : [];
  const way = shellQuote(pathFrom(app.dir, plan.runsIn?.dir ?? app.dir));
  const start = (words: string[]): string => {
    const assignments = variables.map(([name, value]) => `${name}=${shellQuote(value)}`);
    const guard = guards ? ['_guarding', shellQuote(guards.join(' ')), 'env'] : [];
    const here = [...guard, ...assignments, commandLine({ command, words }, request)].join(' ');
    return plan.runsIn ? `(cd ${way} && ${here})` : here;
  };
  const started = rewrite
    ? onCopies(rewrite.files, rewrite.check ? start(rewrite.check) : 'false', start(run.words))
    : start(run.words);
  if (command.mayFail) return [announce, `${started} || _leave_to_lint $? || return`];
  if (!report || !command.measure) return [announce, `${started} || return`];
  const measured = [`mkdir -p ${report} && _status=0 && ${started} || _status=$?`, `_keep_report ${report} ${way}`];
  return [announce, ...measured, '[ "$_status" -eq 0 ] || return "$_status"'];
}

/** The body of a function in sh that carries out the actions. It calls those of `bin/_lib/javascript.sh`. */
export function shellText(actions: Action[], request: Request, root: string): string {
  const { app, plan } = request;
  const pkg = plan.runsIn ?? app;
  const runs = actions.filter((action) => typeof action !== 'string');
  const programs = [...new Set(runs.flatMap((run) => [programOf(run.words), ...wrapperOf(run, request).slice(0, 1)]))];
  if (runs.length > 0) requireInstalled(programs, pkg, app, root);
  const managers = programs.filter((program) => MANAGER.test(program) && !isLocal(program, pkg));
  // The tool's own package comes first. The app's follows, for lines that the user adds to the step.
  const folders = new Set([...programFolders(pkg, root), ...programFolders(app, root)]);
  return [
    `PATH=${[...folders].map((folder) => `${shellQuote(folder)}:`).join('')}$PATH`,
    ...managers.map((manager) => `need ${manager}`),
    ...actions.flatMap((action) =>
      typeof action === 'string' ? `printf '%s\\n' ${shellQuote(action)}` : linesOf(action, request, root),
    ),
    '',
  ].join('\n');
}
