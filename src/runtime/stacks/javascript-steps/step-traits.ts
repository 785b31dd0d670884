import { isWithin } from '../../model/paths.js';
import { MEASURER } from '../../tools/javascript/c8.js';
import { fileCommandTraits } from '../../tools/javascript/file-commands.js';
import { programOf } from '../../tools/javascript/shell-words.js';
import type { ToolContext } from '../../tools/javascript/tool.js';
import { CHECKS_APP, type ToolTraits } from '../../tools/tool.js';
import type { PlainFiles } from '../stack.js';
import { openApp, type PackageApp } from './package.js';
import { planStep } from './plan-step.js';
import type { Command } from './script-commands.js';
import { readCall, STEP_FUNCTION } from './step-call.js';
import { contextOf } from './tool-context.js';

const DOES_NOTHING = /^(?:echo|true)$/;

function traitsOfCommand(command: Command, context: ToolContext, isPlugAndPlay: boolean): ToolTraits | undefined {
  const { call, words, takesPaths = false, isGradual, measure } = command;
  if (!call) return DOES_NOTHING.test(programOf(words)) ? { ...CHECKS_APP, writes: [] } : undefined;
  const traits = call.tool.traits([...call.options, ...call.operands], context);
  // A formatter that leaves the whole app alone must not be handed the files that have no pass yet.
  const judgesFilesAlone = Boolean(traits?.judgesFilesAlone && takesPaths && !isGradual);
  if (!traits) return undefined;
  // Yarn would start the tool with a file system of its own.
  const isObserved = traits.isObserved && !isGradual && !isPlugAndPlay;
  // A measurer of the app's own may hold the whole suite to a threshold.
  const parts = isObserved && !call.head.some((word) => MEASURER.test(word)) ? traits.parts : undefined;
  const isSound = isObserved || !traits.isObserved;
  const measuresCoverage = measure !== undefined;
  return { ...traits, takesPaths, judgesFilesAlone: judgesFilesAlone && isSound, isObserved, parts, measuresCoverage };
}

/**
 * The app's files are not listed here, and traits hardly depend on them: every runner has the same, and what a script
 * names is taken for a source unless it is in `dist`.
 */
function withoutListing(app: PackageApp): PackageApp {
  return { ...app, holds: (path) => !isWithin(path.replace(/^\.\//, ''), 'dist') };
}

/** The traits of each tool that this command of a step script would run now. Undefined if any is unknown. */
export function packageScriptTraits(
  [name, ...args]: string[],
  dir: string,
  files: PlainFiles,
): ToolTraits[] | undefined {
  if (name !== STEP_FUNCTION) return undefined;
  const { choice, facts } = readCall(args, dir);
  const app = withoutListing(openApp(dir, files, facts, () => []));
  const { commands, runsIn = app } = planStep(choice, app);
  const traits = commands.map(
    (command) =>
      traitsOfCommand(command, contextOf(runsIn), app.manager.isPlugAndPlay) ??
      (choice.scripts.includes('build') ? fileCommandTraits(command.words) : undefined),
  );
  if (!traits.every((one) => one !== undefined)) return undefined;
  // What a tool writes at the workspace's root cannot be said relative to the app.
  return runsIn === app ? traits : traits.map((one) => (one.writes?.length ? { ...one, writes: undefined } : one));
}
