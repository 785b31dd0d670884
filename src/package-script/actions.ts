import { UserError } from '../runtime/model/user-error.js';
import { type Command, withCall } from '../runtime/stacks/javascript-steps/script-commands.js';
import { contextOf } from '../runtime/stacks/javascript-steps/tool-context.js';
import { CODE } from '../runtime/stacks/javascript-tests.js';
import { withFlags } from '../runtime/tools/javascript/families.js';
import { isSourceCall, isTestCall } from '../runtime/tools/javascript/tool.js';
import { FIXTURE, givenFiles } from './given-files.js';
import { guardedScript } from './guarded-script.js';
import type { Action, Request } from './request.js';
import { sourceActions } from './source-actions.js';
import { narrowsTests, testActions } from './test-actions.js';

/** Given several files, `node --check` reads only the first. */
function syntaxCheck(command: Command, request: Request): Action {
  const isScript = (path: string): boolean =>
    /\.[cm]?js$/.test(path) && !FIXTURE.test(path) && !/^templates\//.test(path);
  const eachFile = givenFiles(command.isGradual ? request : { ...request, paths: [] }, isScript).map(
    (path) => `./${path}`,
  );
  return eachFile.length > 0 ? { command, words: command.words, eachFile } : 'No files for node --check.';
}

function asWritten(command: Command, { flags, app }: Request): Action {
  const needsSeparator =
    flags.length > 0 && command.script && app.manager.name === 'npm' && !command.words.includes('--');
  return { command, words: [...command.words, ...(needsSeparator ? ['--'] : []), ...flags] };
}

function safeguarded(command: Command, { app, plan, isCi = false }: Request): Command {
  const { call } = command;
  if (!isTestCall(call) || !call.tool.safeguards) return command;
  const flags = call.tool.safeguards(contextOf(plan.runsIn ?? app), isCi);
  return withCall(command, { ...call, options: withFlags(call.options, flags) });
}

function incremental(command: Command, { app, plan, memory, flags }: Request): Command {
  const { call } = command;
  if (call?.tool.kind !== 'build' || !call.tool.incremental || flags.length > 0) return command;
  const context = contextOf(plan.runsIn ?? app);
  const kind = call.tool.traits([...call.options, ...call.operands], context)?.remembers;
  const folder = kind && memory?.[kind];
  if (!folder) return command;
  const added = call.tool.incremental(`${folder}/${plan.commands.indexOf(command)}`, context);
  return withCall(command, { ...call, added: [...call.added, ...added] });
}

/** tsc has to read the whole project, whichever files it is to judge. */
function gradualTypeCheck(command: Command, request: Request): Action {
  const files = givenFiles(request, (path) => CODE.test(path));
  const words = [...command.words, '--pretty', 'false', ...request.flags];
  return files.length > 0 ? { command, words, onlyErrorsIn: files } : 'No files for tsc.';
}

function actionsOf(written: Command, given: Request): Action[] {
  const request = written.isGradual && given.paths.length === 0 ? { ...given, paths: given.changed ?? [] } : given;
  const command = safeguarded(incremental(written, request), request);
  const { call, takesPaths, listsFiles, isGradual } = command;
  if (isGradual && request.paths.length === 0)
    return ['No files have changed. To cover the others, name their folder.'];
  if (takesPaths && isSourceCall(call)) return sourceActions(command, call, request);
  if (takesPaths && isTestCall(call)) return testActions(command, call, request);
  if (listsFiles) return [syntaxCheck(command, request)];
  if (isGradual) return [gradualTypeCheck(command, request)];
  return guardedScript(command, request) ?? [asWritten(command, request)];
}

/** Given paths, a step runs only the commands that take them, and what prepares its tests. */
function selected(request: Request): Command[] {
  const { commands } = request.plan;
  const narrowed = commands.filter(({ takesPaths }) => takesPaths);
  const [first] = narrowed;
  if (!first || request.paths.length === 0) return commands;
  if (!isTestCall(first.call)) return narrowed;
  if (!narrowsTests(first.call, request)) return commands;
  return commands.slice(0, commands.indexOf(first) + 1).filter(({ call }) => !isSourceCall(call));
}

/** The commands that get the flags after `--`: the step's own tools, or else its last command. */
function takersOfFlags(commands: Command[]): Command[] {
  const tools = commands.filter(({ takesPaths, call }) => takesPaths || isTestCall(call));
  return tools.length > 0 ? tools : commands.slice(-1);
}

/** All that the step prints and runs, in order. */
export function actionsFor(request: Request): Action[] {
  const { app, plan, report } = request;
  if (plan.lacks && !app.getsNoTools) {
    throw new UserError(`package.json lacks ${plan.lacks}. Run npx create-snuff-bins to add it`, 127);
  }
  if (plan.commands.length === 0) return [plan.rowNote ? `snuff: ${plan.rowNote}` : `Nothing to do: ${plan.why}`];
  const commands = selected(request);
  const takers = takersOfFlags(commands);
  return [
    ...(report && plan.unmeasured ? [`snuff: coverage is not measured: ${plan.unmeasured}`] : []),
    ...commands.flatMap((command) =>
      actionsOf(command, takers.includes(command) ? request : { ...request, flags: [] }),
    ),
  ];
}
