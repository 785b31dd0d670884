import { inDir } from '../../model/paths.js';
import { shellQuote } from '../../model/shell-quote.js';
import { packageOf } from '../../tools/javascript/index.js';
import { programOf, splitCommands, without } from '../../tools/javascript/shell-words.js';
import { type Measure, type ToolCall, type Wanted, wordsOf } from '../../tools/javascript/tool.js';
import { toolCallOf } from '../../tools/javascript/tool-call.js';
import { drivesBrowser } from './browser-tests.js';
import { splitAtBrowser } from './mixed-script.js';
import { declaredIn, type Package, type PackageApp } from './package.js';
import { callsOurScript, runsMembers, scriptCallsOf, wireitDependencies, wireitTask } from './script-calls.js';

export interface Command {
  words: string[];
  /** What it comes to: for a script that is left to the package manager, the text of that script. */
  text: string;
  /** The name of a script that is left to the package manager. */
  script?: string;
  call?: ToolCall;
  /** It was started through `npx` or the like, which would have downloaded it. */
  wasFetched?: boolean;
  /** The script that it is written in. */
  from?: string;
  /** The step's paths narrow it. */
  takesPaths?: boolean;
  /** With no paths given, it judges only the files that changed. */
  isGradual?: boolean;
  /** Even for the whole app it is handed the files, since we chose it and it would find the wrong ones. */
  listsFiles?: boolean;
  /** It is a formatter that the lint script calls so as to rewrite files, and so that script never fails on style. */
  rewritesInLint?: boolean;
  /** It is a linter that is run to fix files. What it cannot fix is for the lint step to report. */
  mayFail?: boolean;
  measure?: Measure;
}

/** Programs with no descriptor that behave the same whether or not a package manager starts them. */
const PLAIN = /^(?:node|echo|true|rm|mkdir|cp)$/;
const LAUNCHER =
  /^(?:(npx|bunx|pnpx|pnpm dlx|yarn dlx|bun x|npm exec)|(?:pnpm|yarn)(?: exec| run)?)(?: (?:-y|--yes|--no|--no-install|--))* /;
const WATCH_FLAG = /^--(?:watch(?:All)?(?:=true)?)$/;
export const FIX_FLAG = /^--(?:fix|write)$/;
/** Deeper than this, a chain of scripts is left to the package manager. */
const MAX_DEPTH = 6;

export function throughManager(pkg: Package, name: string, args: string[] = []): Command {
  const separator = args.length > 0 && pkg.manager.name === 'npm' ? ['--'] : [];
  return {
    words: [pkg.manager.name, 'run', shellQuote(name), ...separator, ...args],
    text: String(wireitTask(pkg, name).command ?? pkg.scripts[name]),
    script: name,
  };
}

export function directCommand(written: string[], pkg: Package, app: PackageApp): Command {
  const exists = (path: string): boolean =>
    pkg.dir === app.dir ? app.holds(path) : Boolean(path && app.exists?.(inDir(pkg.dir, path)));
  const words = without(written, /^cross-env$/);
  const launcher = LAUNCHER.exec(`${words.join(' ')} `);
  const launched = words.slice(launcher?.[0].trim().split(' ').length);
  // Where a tool is not installed, only its launcher can start it. The generator installs those that take paths.
  const call = launcher ? toolCallOf(launched, exists) : undefined;
  const willBeAdded = pkg.mayAddTools && call && call.tool.kind !== 'build';
  const isAtHand = !launcher?.[1] || willBeAdded || declaredIn(pkg, packageOf(programOf(launched)));
  const isKnown = launcher && isAtHand && (call || PLAIN.test(programOf(launched)));
  const direct = isKnown ? launched : words;
  return {
    words: direct,
    text: direct.join(' '),
    call: toolCallOf(direct, exists),
    wasFetched: Boolean(isKnown && launcher[1]),
  };
}

export function withCall(command: Command, call: ToolCall): Command {
  return { ...command, call, words: wordsOf(call) };
}

/** The command in a form that ends by itself. */
export function oneShot(command: Command): Command {
  const { call, script, words } = command;
  if (!call) return script ? command : { ...command, words: without(words, WATCH_FLAG) };
  const unwatched = { ...call, options: without(call.options, WATCH_FLAG) };
  return withCall(command, call.tool.oneShot?.(unwatched) ?? unwatched);
}

/** The tools that the commands would have downloaded each time. */
export function wantedBy(commands: Command[]): Wanted[] {
  return commands.flatMap(({ words, wasFetched }) => (wasFetched ? [{ name: packageOf(programOf(words)) }] : []));
}

/** A step has to change, move or drop this command, and so cannot leave its script to the package manager. */
function needsHandling({ call, words, text, script }: Command, pkg: Package, app: PackageApp): boolean {
  if (runsMembers(text, pkg) || drivesBrowser({ text, script }, app)) return true;
  if (script) return false;
  if (call && call.tool.kind !== 'build') return true;
  return callsOurScript(words, pkg) || words.some((word) => WATCH_FLAG.test(word) || FIX_FLAG.test(word));
}

function expand(name: string, args: string[], pkg: Package, app: PackageApp, callers: string[]): Command[] {
  const whole = [throughManager(pkg, name, args)];
  if (callers.includes(name) || callers.length > MAX_DEPTH) return whole;
  const inner = (script: string, given: string[] = []): Command[] =>
    expand(script, given, pkg, app, [...callers, name]);

  if (pkg.scripts[name] === 'wireit') {
    if (wireitTask(pkg, name).command) return whole;
    const tasks = wireitDependencies(pkg, name);
    const commands = tasks.filter((task) => task in pkg.scripts).flatMap((task) => inner(task));
    const isSplit = tasks.some((task) => task.startsWith('.')) || commands.some((one) => needsHandling(one, pkg, app));
    return isSplit ? commands : whole;
  }

  const commandsIn = (words: string[]): Command[] => {
    const calls = scriptCallsOf(words, pkg);
    if (!calls) return [{ ...directCommand(words, pkg, app), from: name }];
    return calls.names.flatMap((script) => inner(script, calls.args));
  };
  const text = pkg.scripts[name] ?? '';
  const parts = splitCommands(text);
  parts?.at(-1)?.push(...args);
  const isTestScript = (callers[0] ?? name).startsWith('test');
  const own = parts?.flatMap(commandsIn) ?? (isTestScript && splitAtBrowser(text, name, app, commandsIn));
  if (!own) return whole;
  const [before = [], after = []] = [`pre${name}`, `post${name}`].map((hook) =>
    hook in pkg.scripts && !pkg.manager.isBerry ? inner(hook) : [],
  );
  const commands = [...before, ...own, ...after];
  const isPlain =
    commands.length === own.length && own.every(({ call, words }) => call || PLAIN.test(programOf(words)));
  return isPlain || commands.some((one) => needsHandling(one, pkg, app)) ? commands : whole;
}

/**
 * What a package script runs, with the scripts that it calls spelled out, and without the commands that only start
 * the workspace's members or our own scripts.
 */
export function commandsOf(name: string, pkg: Package, app: PackageApp, args: string[] = []): Command[] {
  return expand(name, args, pkg, app, []).filter(
    ({ text, words }) => !runsMembers(text, pkg) && !callsOurScript(words, pkg),
  );
}

export interface MappedScript {
  name: string;
  commands: Command[];
}

/** The script that a step names, with any arguments after its name. */
export function namedScript(call: string, pkg: Package, app: PackageApp): MappedScript | undefined {
  const [word = '', ...args] = call in pkg.scripts ? [] : (splitCommands(call)?.[0] ?? []);
  const name = word || call;
  return name in pkg.scripts ? { name, commands: commandsOf(name, pkg, app, args) } : undefined;
}

/** The first of these scripts that exists and has work of its own. */
export function firstScript(names: string[], pkg: Package, app: PackageApp): MappedScript | undefined {
  return names
    .filter((name) => name in pkg.scripts)
    .map((name) => ({ name, commands: commandsOf(name, pkg, app) }))
    .find(({ commands }) => commands.length > 0);
}
