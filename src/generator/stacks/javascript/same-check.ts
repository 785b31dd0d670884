// Whether a command of a step gives the verdict of one of the repo's own checks.
import { extname } from 'node:path';
import picomatch from 'picomatch';
import { scopeOf } from '../../../package-script/operand-scope.js';
import { inDir } from '../../../runtime/model/paths.js';
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { type Package, pathFrom } from '../../../runtime/stacks/javascript-steps/package.js';
import { type Command, directCommand } from '../../../runtime/stacks/javascript-steps/script-commands.js';
import { contextOf } from '../../../runtime/stacks/javascript-steps/tool-context.js';
import { runnerSettings } from '../../../runtime/tools/javascript/families.js';
import { unquote, without, withoutOption } from '../../../runtime/tools/javascript/shell-words.js';
import { isSourceCall, isTestCall, type ToolCall } from '../../../runtime/tools/javascript/tool.js';
import type { OwnCheck, OwnCommand } from '../../checks/own-check.js';
import type { DetectedApp } from './app.js';

/** Flags that change what is printed, how fast it goes or whether it ends, but not the verdict. */
const IDLE_SWITCH =
  /^(?:run|--|-[il]|--(?:no-)?(?:colou?rs?|cache|run|ci|watch(?:All)?|verbose|silent|pretty|runInBand|passWithNoTests|check|write|list-different|fix|ignore-unknown|no-error-on-unmatched-pattern|no-errors-on-unmatched|files-ignore-unknown|no-warn-ignored|experimental-cli)(?:=\w+)?)$/;
const IDLE_OPTION =
  /^--(?:reporters?|format|output-?[fF]ile\S*|log-?level|concurrency|maxWorkers|shard|cache-\w+|coverage\.reporter|coverageReporters)$/;
const COVERAGE_FLAG = /^--(?:coverage(?:\.enabled)?|collectCoverage)(?:=true)?$/;
const WORD = /(?:"[^"]*"|'[^']*'|[^\s;&|])+/g;
/** Variables that every tool may read. */
const COMMON_VARIABLES = ['NODE_ENV', 'TZ'];

/** The scripts of this package through which a command is reached, the outermost first. */
export function scriptsOn({ via }: OwnCommand, pkg: Package): string[] {
  return via.flatMap(({ runner, dir, name }) =>
    runner === 'script' && dir === pkg.dir && name in pkg.scripts ? name : [],
  );
}

function textOf(name: string, pkg: Package): string {
  return [`pre${name}`, name, `post${name}`].map((script) => pkg.scripts[script] ?? '').join(' ');
}

export function callOf({ tool, args }: OwnCheck, pkg: Package, app: DetectedApp): ToolCall | undefined {
  return directCommand([...tool.split(' '), ...args.map(shellQuote)], pkg, app).call;
}

/** Whether measuring can fail the call. */
export function hasThresholds({ tool, options }: ToolCall, pkg: Package): boolean {
  const settings = runnerSettings(contextOf(pkg), tool.config?.files ?? []);
  return /thresholds?\b/i.test([settings, ...options].join());
}

function deciding(words: string[], keepsCoverage: boolean): string[] {
  const flags = without(withoutOption(words, IDLE_OPTION), IDLE_SWITCH);
  return keepsCoverage ? flags : without(flags, COVERAGE_FLAG);
}

/** The arguments of a check that its script does not have, and that may change its verdict. */
export function addedArguments(check: OwnCheck, pkg: Package, app: DetectedApp): string[] {
  const text = textOf(scriptsOn(check, pkg).at(-1) ?? '', pkg);
  const written = new Set(text.match(WORD)?.map(unquote));
  // What a variable of the script came to is not an addition.
  const start = text.includes('$') ? -1 : check.args.findIndex((arg) => !written.has(arg));
  const call = callOf(check, pkg, app);
  return start < 0 ? [] : deciding(check.args.slice(start), !call || hasThresholds(call, pkg));
}

/** All that decides what a call finds in a file. */
function settingsOf(call: ToolCall, pkg: Package): string {
  const options = isSourceCall(call) ? call.tool.reading(call.options) : call.options;
  const program = call.head.findLast((word) => call.tool.commands.includes(word)) ?? call.tool.name;
  // Node takes `--test` anywhere among its flags.
  const words = options.map(unquote).filter((word) => !isTestCall(call) || word !== '--test');
  const flags = deciding(words, isTestCall(call) && hasThresholds(call, pkg));
  return JSON.stringify([program, flags.flatMap((flag) => flag.replace(/^ci$/, 'check').split('='))]);
}

function operandsOf({ operands }: ToolCall): string {
  const paths = operands.map((operand) => unquote(operand).replace(/^\.\/|\/$/g, ''));
  return `${paths.filter((path) => !/^(?:\.|\*\*\/\*|)$/.test(path)).sort()}`;
}

/** Whether the call looks at each of the app's files that a hook would hand to its tool. */
function coversFiles(call: ToolCall, globs: string[], pkg: Package, app: DetectedApp): boolean {
  const isHanded = (path: string): boolean =>
    globs.some((glob) => !glob.startsWith('!') && picomatch.isMatch(inDir(app.dir, path), glob, { dot: true }));
  const fromRunFolder = (path: string): string => inDir(pathFrom(pkg.dir, app.dir), path);
  const inScope = scopeOf(call.operands, () => app.ownFiles().map(fromRunFolder));
  const extensions = isSourceCall(call) ? call.tool.onFiles(call.options, contextOf(pkg)).extensions : undefined;
  const isCovered = (path: string): boolean =>
    inScope(fromRunFolder(path)) && (extensions?.includes(extname(path).slice(1)) ?? true);
  return isSourceCall(call) && app.ownFiles().filter(isHanded).every(isCovered);
}

/** Whether CI sets a variable that the tool or its settings read, and that the script does not set itself. */
function needsVariables(check: OwnCheck, pkg: Package, app: DetectedApp): boolean {
  const scripts = scriptsOn(check, pkg).map((name) => textOf(name, pkg));
  const settings = contextOf(pkg).settings(callOf(check, pkg, app)?.tool.config?.files ?? []);
  const isRead = (name: string): boolean =>
    COMMON_VARIABLES.includes(name) || settings.some((text) => text.includes(`env.${name}`));
  return Object.keys(check.env).some((name) => name !== 'CI' && isRead(name) && !scripts.join().includes(`${name}=`));
}

/** A run of some of the tests, which a run of them all includes. */
function isPartOf(part: ToolCall, whole: ToolCall, pkg: Package): boolean {
  if (!isTestCall(whole) || whole.operands.length > 0) return false;
  const filters = part.options.slice(whole.options.filter((word) => !IDLE_SWITCH.test(word)).length);
  const options = part.options.filter(
    (word, at) => !(filters.includes(word) && /^\w/.test(word) && !/^-[^=]*$/.test(part.options[at - 1] ?? '')),
  );
  return [part, { ...part, options }].some((call) => settingsOf(call, pkg) === settingsOf(whole, pkg));
}

function isSameCall(ours: ToolCall, check: OwnCheck, pkg: Package, app: DetectedApp): boolean {
  const theirs = callOf(check, pkg, app);
  if (theirs?.tool !== ours.tool) return false;
  const hasSameSettings = settingsOf(theirs, pkg) === settingsOf(ours, pkg);
  if (check.files && check.args.includes('{files}')) return hasSameSettings && coversFiles(ours, check.files, pkg, app);
  return (hasSameSettings && operandsOf(theirs) === operandsOf(ours)) || isPartOf(theirs, ours, pkg);
}

/** `pkg` is the package in whose folder the command runs. */
export function standsFor(command: Command, pkg: Package, check: OwnCheck, app: DetectedApp): boolean {
  if (check.cwd !== pkg.dir && !command.script) return false;
  if (needsVariables(check, pkg, app)) return false;
  const scripts = scriptsOn(check, pkg);
  if (command.call) {
    // Two scripts may differ only in a variable that they set.
    const variables = command.call.head.flatMap((word) => /^(\w+)=/.exec(word)?.[1] ?? []);
    const theirs = Object.keys(check.env).filter((name) =>
      scripts.some((one) => textOf(one, pkg).includes(`${name}=`)),
    );
    const isOwn = (name: string): boolean => textOf(command.from ?? '', pkg).includes(`${name}=`);
    const isOwnLine =
      (scripts.includes(command.from ?? '') && theirs.every(isOwn)) || `${variables.sort()}` === `${theirs.sort()}`;
    return isOwnLine && isSameCall(command.call, check, pkg, app);
  }
  const [program = ''] = check.tool.split(' ');
  const from = command.from?.replace(/^(?:pre|post)(?=.)/, (hook) => (scripts.includes(`${command.from}`) ? hook : ''));
  const at = scripts.indexOf(command.script ?? (command.text.includes(program) ? `${from}` : ''));
  if (at < 0) return false;
  const given = [...command.words.map(unquote), ...scripts.slice(at).map((name) => textOf(name, pkg))].join(' ');
  return addedArguments(check, pkg, app).every((arg) => given.includes(arg));
}
