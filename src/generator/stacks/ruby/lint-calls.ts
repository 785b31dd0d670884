import { withoutRubyComments } from '../../../runtime/stacks/ruby-tests.js';
import type { OwnCheck } from '../../checks/own-check.js';
import type { Invocation } from '../invocations.js';
import type { RubyApp } from './app.js';

/** Options that choose between reading and writing, or how to report. The step decides those. */
const MODE =
  /^(?:-[aADESPfoq]$|--(?:auto-?correct|fix|(?:no-)?(?:parallel|color|pager|progress|summary)|format|out|display-|extra-details|force-exclusion|cache|quiet|ensure-latest|exit-on-))/;
const RAKE_TASKS: Record<string, string> = { rubocop: 'rake rubocop', standardrb: 'rake standard' };

/** A task that is given options or paths in the Rakefile is more than a plain call. */
function isPlainTask(app: RubyApp, { cwd, args }: OwnCheck): boolean {
  const rakefile = withoutRubyComments(app.read('Rakefile') ?? '');
  return cwd === app.dir && args.length === 0 && !/RuboCop::RakeTask\.new.*(?:do|\{) *\|/.test(rakefile);
}

/** How the check calls a linter on the app, by itself or through Rake. */
function lintCall(app: RubyApp, program: string, check: OwnCheck): Invocation | undefined {
  const isTask = check.tool === RAKE_TASKS[program] && isPlainTask(app, check);
  const call = isTask ? app.reader.read(check, program, []) : app.reader.read(check, program);
  return call?.isKnown ? { ...call, options: call.options.filter(([name = '']) => !MODE.test(name)) } : undefined;
}

/** The call that the step makes: one on the whole app if there is one, and then the one with the fewest options. */
export function ownLintCall(app: RubyApp, program: string): Invocation | undefined {
  const calls = app.checks.all.flatMap((check) => lintCall(app, program, check) ?? []);
  const rank = ({ onlyChanged, options }: Invocation): number => 100 * Number(onlyChanged) + options.length;
  return calls.toSorted((a, b) => rank(a) - rank(b))[0];
}

export function doesWorkOf(app: RubyApp, step: Invocation, program: string, check: OwnCheck): boolean {
  const call = lintCall(app, program, check);
  if (!call || `${call.options}` !== `${step.options}`) return false;
  const hasFiles = app.paths.every((path) => !path.endsWith('.rb') || step.covers(path) || !call.covers(path));
  return hasFiles && (call.onlyChanged || !step.onlyChanged);
}
