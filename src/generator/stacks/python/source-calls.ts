import { isWithin } from '../../../runtime/model/paths.js';
import { stringsAt } from '../../../runtime/stacks/manifest-values.js';
import type { SourceTool } from '../../../runtime/tools/python/kinds.js';
import type { OwnCheck } from '../../checks/own-check.js';
import { areSame } from '../check-variables.js';
import type { FileCommand } from '../detector.js';
import type { Invocation } from '../invocations.js';
import { excluding, leftOut } from '../left-out.js';
import { type PythonApp, programOf, settingOf } from './app.js';

/** Options that choose between reading and writing, or how to report. The step decides those. */
const MODE =
  /^(?:-[cdiqrv]+$|--(?:check|diff|(?:no-|unsafe-|show-)?fix|exit-non-zero|in-place|recursive|quiet|verbose|watch|output-format|force-exclude$|no-cache|filter-files|count$|statistics|show-source|color))/;
/** A repo that calls one tool in more ways than this has the rest run as gates. */
const MOST_WAYS = 2;

/** One way of calling a formatter or linter. */
export interface Use {
  /** No check of the repo's runs it. */
  isUnenforced?: boolean;
  tool: SourceTool;
  why: string;
  options: string[];
  /** Whether it is for this file of the app. */
  covers(path: string): boolean;
  onlyChanged: boolean;
  /** The repo lets it rewrite files. */
  fixes: boolean;
}

const optionsOf = ({ options }: Invocation): string[] => options.filter(([name = '']) => !MODE.test(name)).flat();

/** A use that no check of the repo's asks for. */
export function plainUse(tool: SourceTool, why: string, onlyChanged: boolean): Use {
  return { tool, why, onlyChanged, isUnenforced: true, options: [], covers: () => true, fixes: false };
}

function doesWorkOf(app: PythonApp, use: Use, call: Invocation): boolean {
  const hasFiles = app.modules.every((path) => use.covers(path) || !call.covers(path));
  return call.isKnown && areSame(use.options, optionsOf(call)) && hasFiles && (call.onlyChanged || !use.onlyChanged);
}

export function standsFor(app: PythonApp, uses: Use[], check: OwnCheck): boolean {
  return uses.some((use) => {
    const call = app.reader.read(check, use.tool.commands[0]);
    return call !== undefined && doesWorkOf(app, use, call);
  });
}

/** The ways in which the repo's checks call the tool. A hook has only ever seen the files that a commit changed. */
export function calledUses(app: PythonApp, tool: SourceTool): Use[] {
  const calls = app.calls(tool.commands[0]).filter((call) => app.modules.length === 0 || app.modules.some(call.covers));
  const uses: Use[] = [];
  // A pass for imports alone is not the repo's bar.
  const rank = (call: Invocation): number =>
    Number(call.onlyChanged) + 2 * Number(/--select[,=]I(,|$)/.test(`${call.options}`));
  for (const call of calls.toSorted((a, b) => rank(a) - rank(b))) {
    const options = optionsOf(call);
    if (uses.some((use) => doesWorkOf(app, use, { ...call, isKnown: true }))) continue;
    const alike = calls.filter((other) => areSame(optionsOf(other), options));
    const together = alike.filter((other) => other.onlyChanged === call.onlyChanged);
    uses.push({
      tool,
      why: `${call.check.source} runs it`,
      options,
      covers: (path) => together.some(({ covers }) => covers(path)),
      onlyChanged: call.onlyChanged,
      fixes: alike.some((other) => other.options.some(([name = '']) => name.startsWith('--fix'))),
    });
  }
  return uses.slice(0, MOST_WAYS);
}

/** The values that the command line, or else the tool's configuration, has for these keys. */
function settingsOf(app: PythonApp, { tool, options }: Use, keys: string[]): string[] {
  return keys.flatMap((key) => {
    const typed = new RegExp(`(?:^|\0)--${key}[=\0]([^\0]+)`).exec(options.join('\0'))?.[1];
    return typed ?? settingOf(app.config(programOf(tool)), key) ?? [];
  });
}

export function commandOf(app: PythonApp, use: Use, mode: string[] = []): FileCommand {
  const { tool, options, onlyChanged } = use;
  const included = tool.includeSetting ? stringsAt(app.config(programOf(tool))?.table, tool.includeSetting) : [];
  const wanted = included.map((glob) => glob.replace(/(^|\/)[^/]*[*?[{].*/, '') || '.');
  const covered = (path: string): boolean =>
    use.covers(path) && (wanted.length === 0 || wanted.some((folder) => isWithin(path, folder)));
  const exclusions = tool.exclusions?.((...keys) => settingsOf(app, use, keys)) ?? {};
  const hasNotebooks = tool.readsNotebooks && app.paths.some((path) => path.endsWith('.ipynb') && covered(path));
  const [, ...verbs] = tool.commands[0].split(' ');
  return {
    patterns: [
      ...['*.py', '*.pyi', ...(hasNotebooks ? ['*.ipynb'] : [])],
      ...leftOut(app.modules, covered).map(excluding),
      ...(exclusions.globs ?? []).map((glob) => `!${glob}`),
    ],
    argv: [
      app.installed(programOf(tool)),
      ...verbs,
      ...tool.options,
      ...options,
      ...(exclusions.options ?? []),
      ...mode,
    ],
    onlyChanged,
  };
}
