import { inDir } from '../../model/paths.js';
import { BIOME } from '../../tools/javascript/biome.js';
import { PACKAGE_TOOLS } from '../../tools/javascript/index.js';
import { splitCommands, without, withoutOption } from '../../tools/javascript/shell-words.js';
import { isSourceCall, type SourceTool, type ToolCall } from '../../tools/javascript/tool.js';
import { manifestIn } from '../javascript-workspace.js';
import { biomeHome, biomeSteps, hasBiome } from './biome-steps.js';
import { declaredIn, foldersInReach, type Package, type PackageApp, rootPackage } from './package.js';
import { wireitTask } from './script-calls.js';
import {
  type Command,
  commandsOf,
  directCommand,
  FIX_FLAG,
  firstScript,
  type MappedScript,
  oneShot,
  wantedBy,
  withCall,
} from './script-commands.js';
import { fromScript, idle, type StepPlan, toolNames } from './step-plan.js';
import { contextOf } from './tool-context.js';

type Role = 'format' | 'lint';

const SCRIPT_NAMES: Record<Role, string[]> = {
  format: ['format', 'fmt', 'format:write', 'format:fix', 'prettier', 'format:check', 'fmt:check', 'check:format'],
  lint: ['lint', 'lint:check', 'check:lint', 'eslint', 'lint:fix', 'test:eslint'],
};
const SOURCE_TOOLS = PACKAGE_TOOLS.filter((tool) => tool.kind === 'source');

function ownScript(role: Role, app: PackageApp): StepPlan | undefined {
  const script = firstScript(SCRIPT_NAMES[role], app, app);
  return script && fromScript(script.name, script.commands, app, app);
}

function rootScript(role: Role, app: PackageApp): StepPlan | undefined {
  const root = rootPackage(app);
  const script = root && firstScript(SCRIPT_NAMES[role], root, app);
  return script && aimedAtMember(script, root, app);
}

/** Of a script at the workspace's root, the part that can be aimed at one member's folder. A gate has the rest. */
function aimedAtMember(script: MappedScript, root: Package, app: PackageApp): StepPlan {
  const all = script.commands.flatMap((command) => {
    const parts = wireitTask(root, command.script ?? '').command ? splitCommands(command.text) : undefined;
    return parts?.map((words) => directCommand(words, root, app)) ?? [command];
  });
  const aimed = all.filter(({ call }) => isSourceCall(call));
  return fromScript(script.name, aimed.length > 0 ? aimed : script.commands, root, app);
}

function scripted(role: Role, app: PackageApp): StepPlan | undefined {
  return ownScript(role, app) ?? rootScript(role, app);
}

/** The linters and formatters that the `test` script calls, in an app with no script for them. */
export function lintInTest(app: PackageApp): StepPlan | undefined {
  if (!('test' in app.scripts) || scripted('lint', app)) return undefined;
  const commands = commandsOf('test', app, app).filter(({ call }) => isSourceCall(call));
  return commands.length > 0 ? fromScript('test', commands, app, app) : undefined;
}

export function isConfigured({ config }: SourceTool, pkg: Package): boolean {
  const isIn = (dir: string): boolean =>
    config !== undefined &&
    (config.files.some((name) => pkg.files.has(inDir(dir, name))) ||
      Object.hasOwn(manifestIn(dir, pkg.files), config.key ?? ''));
  return foldersInReach(pkg).some(isIn);
}

/** A tool that the app is set up for, though no script runs it. */
function installed(role: Role, app: PackageApp): StepPlan | undefined {
  // Where the root runs this script in every member, one that lacks it has been left out on purpose.
  if (role in (rootPackage(app)?.scripts ?? {})) return undefined;
  for (const tool of SOURCE_TOOLS) {
    const { name, unscripted } = tool;
    if (unscripted?.step !== role || !declaredIn(app, name)) continue;
    if (unscripted.needsConfig && !isConfigured(tool, app)) continue;
    return { tool: name, why: 'it is installed', commands: [directCommand([name, ...unscripted.args], app, app)] };
  }
  return undefined;
}

function isWritingFormatter({ tool, options }: ToolCall<SourceTool>): boolean {
  return !tool.isFixer && options.some((word) => /^(?:-w|--write)$/.test(word));
}

/** The part of the lint script that can rewrite files, for an app that has no format script. */
function formatFromLint(lint: StepPlan | undefined, app: PackageApp): StepPlan | undefined {
  const commands = (lint?.commands ?? []).flatMap((command): Command[] => {
    const { call, words, script } = command;
    if (!isSourceCall(call)) {
      return !script && words.some((word) => FIX_FLAG.test(word)) ? [{ ...command, mayFail: true }] : [];
    }
    const options = call.tool.formatting(call.options, contextOf(app));
    return options ? [{ ...withCall(command, { ...call, options }), rewritesInLint: isWritingFormatter(call) }] : [];
  });
  if (!lint || commands.length === 0) return undefined;
  return {
    tool: toolNames(commands),
    why: `the writing form of ${lint.why}`,
    commands,
    scripts: lint.scripts,
    runsIn: lint.runsIn,
    isFromLint: true,
  };
}

/** All that decides which problems a call finds. */
function settingsOf({ tool, head, options, operands }: ToolCall<SourceTool>): string {
  const deciding = withoutOption(without(tool.reading(options), /^--cache$/), /^--max-warnings$/);
  return JSON.stringify([head, deciding, operands]);
}

/** Whether lint reports all that this call of a fixer leaves. */
function isRepeatedBy(lint: StepPlan | undefined, format: StepPlan, call: ToolCall<SourceTool>): boolean {
  if (format.isFromLint) return true;
  if (lint?.runsIn?.dir !== format.runsIn?.dir) return false;
  return !!lint?.commands.some((other) => isSourceCall(other.call) && settingsOf(other.call) === settingsOf(call));
}

function inForm(role: Role, plan: StepPlan, lint?: StepPlan): StepPlan {
  const commands = plan.commands.map(oneShot).map((command): Command => {
    const { call, words, script } = command;
    if (!isSourceCall(call)) {
      return role === 'lint' && !script && !call ? { ...command, words: without(words, FIX_FLAG) } : command;
    }
    const options = role === 'format' ? call.tool.writing(call.options) : call.tool.reading(call.options);
    const mayFail = role === 'format' && call.tool.isFixer && isRepeatedBy(lint, plan, call);
    // As written, it would have rewritten a build's outputs, and not failed on them.
    const wasWriter = role === 'lint' && isWritingFormatter(call);
    return {
      ...withCall(command, { ...call, options }),
      takesPaths: true,
      mayFail,
      ...(wasWriter && { listsFiles: true, rewritesInLint: true }),
    };
  });
  return { ...plan, commands, wanted: wantedBy(commands) };
}

/** An app with a formatter or a linter gets no other: a second opinion would turn code that passes today red. */
export function sourceSteps(app: PackageApp): Record<Role, StepPlan> {
  const lint = scripted('lint', app) ?? lintInTest(app) ?? installed('lint', app);
  const format = scripted('format', app) ?? formatFromLint(lint, app) ?? installed('format', app);
  const hasOthers =
    Boolean(format || lint || app.getsNoBiome) || SOURCE_TOOLS.some((it) => it.unscripted && declaredIn(app, it.name));
  const home = biomeHome(app);
  const usesBiome = (home && hasBiome(app)) || (app.mayAddTools && !hasOthers);
  const biome = usesBiome ? biomeSteps(app, home, !format) : undefined;
  const none = (kind: string): StepPlan => {
    if (hasOthers) return idle(`it runs no ${kind}, and another could fail code that passes today`);
    const unusable = home && { rowNote: 'Biome is configured, but is not in package.json', lacks: BIOME.name };
    return { ...idle(`it has no ${kind}`), ...unusable };
  };
  return {
    format: format ? inForm('format', format, lint) : (biome?.format ?? none('formatter')),
    lint: lint ? inForm('lint', lint) : (biome?.lint ?? none('linter')),
  };
}

/** A format step may name the lint script, and then runs its writing form. */
export function namedSourceStep(role: Role, script: MappedScript, pkg: Package, app: PackageApp): StepPlan {
  const plan = pkg === app ? fromScript(script.name, script.commands, app, app) : aimedAtMember(script, pkg, app);
  const onlyFormats = plan.commands.every(
    ({ call }) => isSourceCall(call) && /^(?:prettier|oxfmt)$/.test(call.tool.name),
  );
  const isLint = role === 'format' && !onlyFormats && plan.commands.some(({ call }) => isSourceCall(call));
  return inForm(role, isLint ? (formatFromLint(plan, app) ?? idle(`${plan.why} formats nothing`)) : plan);
}
