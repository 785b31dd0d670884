// What a split root script has left to do: the files that are in no member.
import { excluding } from '../../../package-script/given-files.js';
import { foldersAbove, inDir, isWithin, ROOT, relativeTo } from '../../../runtime/model/paths.js';
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { openApp, type Package } from '../../../runtime/stacks/javascript-steps/package.js';
import { planStep } from '../../../runtime/stacks/javascript-steps/plan-step.js';
import { type Command, throughManager } from '../../../runtime/stacks/javascript-steps/script-commands.js';
import { contextOf } from '../../../runtime/stacks/javascript-steps/tool-context.js';
import { CODE, javascriptTests } from '../../../runtime/stacks/javascript-tests.js';
import { FIXES, withFlags } from '../../../runtime/tools/javascript/families.js';
import { splitCommands } from '../../../runtime/tools/javascript/shell-words.js';
import { isSourceCall, isTestCall, type ToolCall, wordsOf } from '../../../runtime/tools/javascript/tool.js';
import type { DetectionContext, StackGate } from '../detector.js';
import type { DetectedApp } from './app.js';
import { standsFor } from './same-check.js';
import { covers, type StepLine } from './step-line.js';

const NOT_CODE = ['**/*.md', 'LICENSE', '.github/**/*.{yml,yaml}'];

/** The members whose own steps run the script. Unless CI or a hook runs it, a script of their own takes its place. */
function membersRunning(
  { choice }: StepLine,
  isEnforced: boolean,
  app: DetectedApp,
  context: DetectionContext,
): string[] {
  const hasOwn = (dir: string): boolean => {
    const member = openApp(dir, app.files, app, () => context.filesOf(dir));
    return planStep({ scripts: choice.scripts }, member).commands.length > 0;
  };
  return [...app.workspace.members].filter((dir) => context.filesOf(dir).length > 0 && (isEnforced || !hasOwn(dir)));
}

/** Each by name: `parent/*` would also take in a folder that is added beside them later. */
function asGlobs(folders: string[]): string[] {
  return folders.map((folder) => folder.replace(/[()[\]{}*?+]/g, '\\$&')).sort();
}

/** The widest folders that have code and no member, and the tests beside the members. */
function placesOutside(members: string[], others: string[], all: string[]): string[] {
  const holdsMember = (folder: string): boolean =>
    folder === ROOT || members.some((member) => isWithin(member, folder));
  const places = others
    .filter((path) => CODE.test(path))
    .flatMap((path) => {
      const top = foldersAbove(path).findLast((folder) => !holdsMember(folder));
      return top ? `${top}/` : javascriptTests.isTest(path) ? path : [];
    });
  // One of these may be added later. A filter matches anywhere in a path, so members must have none of that name.
  const usual = ['test/', 'tests/'].filter((name) => !all.some((path) => path.includes(name)));
  // With no filter at all, every test would run.
  return places.length + usual.length > 0 ? [...new Set([...places, ...usual])] : ['root-tests/'];
}

/** The arguments that keep the call out of the members. Where a tool has none, it goes through them again. */
function leavingOut(call: ToolCall, members: string[], others: string[], root: Package, app: DetectedApp): string[] {
  const onFolder = isTestCall(call) && call.tool.hasProjects?.(contextOf(root)) && call.tool.onFolder;
  if (onFolder) return placesOutside(members, others, app.files.named('*')).map((place) => onFolder(`./${place}`));
  const globs = asGlobs(members);
  const exclusion = isTestCall(call)
    ? call.tool.exclusion?.(contextOf(root))
    : isSourceCall(call) && call.tool.exclusion;
  if (!exclusion) return [];
  const [before, after] = exclusion;
  return after.endsWith('**') ? globs.map((glob) => shellQuote(before + glob + after)) : excluding(members, exclusion);
}

function inReadingForm(call: ToolCall, root: Package): ToolCall {
  if (isTestCall(call)) return { ...call, options: withFlags(call.options, [call.tool.withoutTests ?? []].flat()) };
  if (!isSourceCall(call)) return call;
  const { options } = call.tool.onFiles(call.tool.reading(call.options), contextOf(root));
  return { ...call, options, operands: call.operands.length > 0 ? call.operands : ['.'] };
}

/** Through the package manager where the script can be called as it stands, so that an edit to it takes effect. */
function commandLine({ from = '' }: Command, call: ToolCall, added: string[], root: Package): string {
  const [written = [], ...more] = splitCommands(root.scripts[from] ?? '') ?? [];
  const words = wordsOf(call);
  const missing = words.filter((word) => !written.includes(word));
  const isAsWritten =
    more.length === 0 && written.length > 0 && written.every((word) => words.includes(word) && !FIXES.test(word));
  const flags = missing.map((word) => (word === 'run' ? '--run' : word));
  if (isAsWritten) return throughManager(root, from, [...flags, ...added]).words.join(' ');
  return [...(root.manager.isPlugAndPlay ? ['yarn', 'exec'] : []), ...words, ...added].join(' ');
}

/** The workspace's files outside these folders, all from its root. */
function filesOutside(folders: string[], app: DetectedApp): string[] {
  const { dir } = app.workspace;
  const inside = app.files.named('*').filter((path) => isWithin(path, dir));
  return inside.map((path) => relativeTo(dir, path)).filter((path) => !folders.some((at) => isWithin(path, at)));
}

type Rest = Pick<StackGate, 'entry'> & { hasTests: boolean };

function restOf(
  command: Command & { call: ToolCall },
  name: string,
  members: string[],
  root: Package,
  app: DetectedApp,
): Rest {
  const folders = members.map((dir) => relativeTo(root.dir, dir));
  const others = filesOutside(folders, app);
  const globs = asGlobs(folders);
  const call = inReadingForm(command.call, root);
  const hasTests = isTestCall(call) && others.some(javascriptTests.isTest);
  const skipsProse = isTestCall(call) || call.tool.traits(call.options, contextOf(root))?.neverReads;
  // A test may read any member, in ways that no scan shows.
  const leftOut = hasTests ? [] : [...globs.map((glob) => `${glob}/**`), ...(skipsProse ? NOT_CODE : [])];
  const entry = {
    name,
    run: commandLine(command, call, leavingOut(call, folders, others, root, app), root),
    ...(root.dir !== ROOT && { cwd: root.dir }),
    paths: [inDir(root.dir, '**'), ...leftOut.map((glob) => `!${inDir(root.dir, glob)}`)],
    needs: ['**:build'],
    ...(!hasTests && { followImports: true }),
  };
  return { entry, hasTests };
}

const rests = new WeakMap<object, Map<string, Rest>>();

export type RootGate = StackGate & Rest;

/** A root that is an app checks those files in its own steps, and a gradual step leaves them as they are. */
export function rootGates(lines: StepLine[], app: DetectedApp, context: DetectionContext): RootGate[] {
  const known = rests.get(app.workspace) ?? new Map<string, Rest>();
  rests.set(app.workspace, known);
  return lines.flatMap((line) => {
    const { runsIn: root, commands, scripts: [script] = [] } = line.plan;
    if (!root || context.filesOf(root.dir).length > 0) return [];
    const isEnforced = app.checks.some((check) => check.trigger !== 'task' && !check.files && covers(line, check, app));
    return commands.flatMap((command): RootGate[] => {
      const { call, isGradual, mayFail } = command;
      if (!call || isGradual || mayFail) return [];
      const parts = [
        root.dir === ROOT ? 'root' : root.dir,
        line.choice.script ?? script,
        ...(commands.length > 1 ? [call.tool.name] : []),
      ];
      const name = parts.join('-').replace(/\W+/g, '-');
      const rest =
        known.get(name) ??
        restOf({ ...command, call }, name, membersRunning(line, isEnforced, app, context), root, app);
      known.set(name, rest);
      const spansAll = call.operands.every((operand) => /^["']?(?:\.|\*\*\/\*)["']?$/.test(operand));
      return [
        {
          ...rest,
          why: `the root's "${script}" script, on the files that no member's ${line.step} step covers`,
          standsFor: (check) => (!check.files || spansAll) && standsFor(command, root, check, app),
        },
      ];
    });
  });
}
