import { STATE_DIR } from '../../../runtime/model/layout.js';
import { BIOME } from './additions.js';
import { biomeHome, biomeSteps } from './biome-steps.js';
import { declaredIn, foldersInReach, type Package, type PackageApp, pathFrom, workspaceRoot } from './package.js';
import { wireitTask } from './script-calls.js';
import { type Command, directCommand, FIX_FLAG, firstScript, WATCH_FLAG } from './script-commands.js';
import { splitCommands } from './shell-words.js';
import { inForm, isConfiguredIn, sourceLines, writes } from './source-tools.js';
import { describeScript, idle, packageOf, type StepPlan, spell } from './step.js';
import { isSourceCall, without } from './tool-call.js';

type Role = 'format' | 'lint';

/** Where a step's commands come from. */
interface Source extends Pick<StepPlan, 'tool' | 'why' | 'commands' | 'scripts' | 'notes'> {
  pkg: Package;
}

const SCRIPT_NAMES: Record<Role, string[]> = {
  format: ['format', 'fmt', 'format:write', 'format:fix', 'prettier', 'format:check', 'fmt:check', 'check:format'],
  lint: ['lint', 'lint:check', 'check:lint', 'eslint', 'lint:fix'],
};
const STYLE_PRESETS = ['@antfu/eslint-config', '@stylistic/eslint-plugin', 'eslint-plugin-prettier', 'neostandard'];
const PRETTIER_ON_CODE = ['prettier', "'**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}'"];

function ownScript(role: Role, app: PackageApp): Source | undefined {
  const script = firstScript(SCRIPT_NAMES[role], app, app);
  return script && { ...describeScript(script), commands: script.commands, scripts: [script.name], pkg: app };
}

/** Of a script at the workspace's root, the part that can be aimed at one member's folder. */
function rootScript(role: Role, app: PackageApp): Source | undefined {
  const root = workspaceRoot(app);
  const script = root && firstScript(SCRIPT_NAMES[role], root, app);
  if (!root || !script) return undefined;
  const all = script.commands.flatMap((command) => {
    const parts = wireitTask(root, command.script ?? '').command ? splitCommands(command.text) : undefined;
    return parts?.map((words) => directCommand(words, root, app)) ?? [command];
  });
  const commands = all.filter(({ call }) => isSourceCall(call));
  const isWhole = all.length === commands.length;
  const source = { ...describeScript({ ...script, commands }, "the workspace root's"), scripts: [script.name] };
  if (commands.length === 0) {
    return {
      ...describeScript(script, "the workspace root's"),
      commands: script.commands,
      scripts: [script.name],
      pkg: root,
    };
  }
  const rest = all.filter((command) => !commands.includes(command)).map(({ text }) => text);
  const notes = isWhole
    ? []
    : [`The root's "${script.name}" script also runs ${rest.join(', ')}, which takes no folder. Add it as a gate`];
  return { ...source, commands, notes, pkg: root };
}

/** A tool that the app is set up for, though no script runs it. */
function configured(role: Role, app: PackageApp): Source | undefined {
  const tool = role === 'format' ? 'prettier' : 'eslint';
  const root = workspaceRoot(app);
  // Where the root runs this script in every member, one that lacks it has been left out on purpose.
  if (!declaredIn(app, tool) || (root && role in root.scripts)) return undefined;
  const isSetUp = tool === 'prettier' || foldersInReach(app).some((dir) => isConfiguredIn(dir, tool, app));
  const commands = [directCommand(tool === 'prettier' ? PRETTIER_ON_CODE : ['eslint', '.'], app, app)];
  return isSetUp ? { tool, why: 'it is installed', commands, pkg: app } : undefined;
}

/** The part of the lint script that can rewrite files, for an app that has no format script. */
function formatFromLint(lint: Source | undefined, app: PackageApp): Source | undefined {
  const isStyled = STYLE_PRESETS.some((preset) => declaredIn(app, preset));
  const commands = (lint?.commands ?? []).flatMap((command): Command[] => {
    const { call, words, script } = command;
    if (!isSourceCall(call)) return !script && words.some((word) => FIX_FLAG.test(word)) ? [command] : [];
    const formats = call.tool === 'prettier' || (call.tool === 'biome' && call.options[0] !== 'lint');
    if (formats || writes(call) || call.tool === 'standard' || call.tool === 'xo') return [command];
    // With `--quiet` only errors are fixed, so code that passes today is left as it is.
    const quiet = { ...call, options: [...without(call.options, /^--quiet$/), '--quiet'] };
    return call.tool === 'eslint' && isStyled ? [{ ...command, call: quiet }] : [];
  });
  if (!lint || commands.length === 0) return undefined;
  return {
    ...lint,
    tool: describeScript({ name: '', commands }).tool,
    why: `the writing form of ${lint.why}`,
    commands,
    scripts: [],
    notes: [],
  };
}

function planFrom(role: Role, source: Source, app: PackageApp, isLintedAfter: boolean): StepPlan {
  const { pkg, commands } = source;
  const lines = commands.map(({ call, words, script }) => {
    const isFixer = isSourceCall(call)
      ? call.tool !== 'prettier' && call.tool !== 'biome'
      : source.scripts?.length === 0;
    const ending = role === 'format' && isFixer && isLintedAfter ? ' || echo "format: what is left is for lint"' : '';
    if (!isSourceCall(call)) {
      const plain = script ? words : without(without(words, WATCH_FLAG), role === 'lint' ? FIX_FLAG : /^$/);
      return { whole: spell(plain, pkg) + ending, paths: undefined };
    }
    const { whole, paths } = sourceLines(inForm(role === 'format' ? 'writing' : 'reading', call), pkg, app);
    return { whole: whole + ending, paths: paths + ending };
  });
  const whole = lines.map((line) => line.whole);
  const paths = lines.flatMap((line) => line.paths ?? []);
  const fetched = commands.flatMap(({ call, wasFetched }) =>
    call && wasFetched ? [{ name: packageOf(call.tool) }] : [],
  );
  const keepsCache = commands.some(({ text }) => /eslint.* --cache(?!.*--cache-location)/.test(text));
  return {
    ...source,
    whole,
    paths: paths.length > 0 ? paths : undefined,
    runsIn: pkg.dir === app.dir ? undefined : pkg,
    wanted: app.mayAddTools ? fetched : [],
    // The state folder ignores itself, but Prettier and ESLint read only the .gitignore at the root.
    leavesBehind: [
      ...(keepsCache ? ['.eslintcache'] : []),
      ...(paths.length > 0 ? [`${pathFrom(app.dir, STATE_DIR)}/`] : []),
    ],
  };
}

/** An app with a formatter or a linter gets no other: a second opinion would turn code that passes today red. */
export function sourceSteps(app: PackageApp): Record<Role, StepPlan> {
  const scripted = (role: Role): Source | undefined => ownScript(role, app) ?? rootScript(role, app);
  const lint = scripted('lint') ?? configured('lint', app);
  const format = scripted('format') ?? formatFromLint(lint, app) ?? configured('format', app);
  const home = biomeHome(app);
  const hasOthers = Boolean(format || lint || declaredIn(app, 'prettier') || declaredIn(app, 'eslint'));
  const usesBiome = home && declaredIn(app, BIOME.name) ? true : app.mayAddTools && !hasOthers;
  const biome = usesBiome ? biomeSteps(app, home, !format) : undefined;
  const none = (kind: string): StepPlan =>
    idle(hasOthers ? `it runs no ${kind}, and another could fail code that passes today` : `it has no ${kind}`);
  return {
    format: format ? planFrom('format', format, app, Boolean(lint)) : (biome?.format ?? none('formatter')),
    lint: lint ? planFrom('lint', lint, app, false) : (biome?.lint ?? none('linter')),
  };
}
