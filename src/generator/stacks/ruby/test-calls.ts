import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { captures } from '../../../runtime/stacks/manifest-values.js';
import { withoutRubyComments } from '../../../runtime/stacks/ruby-tests.js';
import type { OwnCheck } from '../../checks/own-check.js';
import { UNKNOWN } from '../../checks/shell-words.js';
import { best } from '../app-checks.js';
import { areSame, exportable, variablesOf } from '../check-variables.js';
import type { RubyApp } from './app.js';

const REPORTS =
  /^(?:-[bfop]$|-f\w+$|--(?:format|out|backtrace|(?:force-|no-)?colou?r|tty|(?:no-)?profile|(?:no-)?fail-fast))/;

interface TestCall {
  check: OwnCheck;
  isRspec: boolean;
  /** RSpec's options are among them, as `SPEC_OPTS`. */
  variables: string[];
}

/** Whether a Rake task only starts a runner, and then whether that is RSpec. */
function taskRunsRspec(app: RubyApp, task: string): boolean | undefined {
  const rakefile = withoutRubyComments(app.read('Rakefile') ?? '');
  // It has steps of its own, or others come before it.
  if (new RegExp(`^\\s*task\\(? *[:'"]?${task}\\b(?!:\\w)`, 'm').test(rakefile)) return undefined;
  const defines = (maker: string, usual: string): boolean =>
    captures(rakefile, new RegExp(`${maker}[ (]*(?:[:"']+([\\w:]+))?`, 'g')).some((name) => (name || usual) === task);
  if (defines('RSpec::Core::RakeTask\\.new', 'spec')) return true;
  if (defines('TestTask\\.(?:new|create)', 'test')) return false;
  return app.isRails ? task === 'spec' : undefined;
}

function testCall(app: RubyApp, check: OwnCheck): TestCall | undefined {
  const [program, task = ''] = check.tool.split(' ');
  if (check.cwd !== app.dir || check.kind !== 'test' || check.language !== 'ruby') return;
  // Such a call is for one suite of several, in a loop.
  if (check.env.BUNDLE_GEMFILE?.startsWith(UNKNOWN)) return;
  const isPlain = check.args.every((word) => /^(?:db:|-v$|--(?:verbose|trace)$)/.test(word));
  const isRspec = program === 'rspec' || (task && isPlain ? taskRunsRspec(app, task) : undefined);
  const options = program === 'rspec' ? app.reader.read(check, 'rspec')?.options : [];
  if (isRspec === undefined || !options) return;
  const typed = options.filter(([name = '']) => !REPORTS.test(name)).flat();
  // A variable that a Gemfile reads picks versions from a matrix, where a step has the one bundle.
  const { files } = app.context;
  const ofBundle = captures(files.named('Gemfile').map(files.text).join(), /ENV(?:\[|\.fetch\()["'](\w+)/g);
  const variables = variablesOf(check).filter((one) => !['RAILS_ENV', ...ofBundle].includes(one.replace(/=.*/s, '')));
  const asVariable = typed.length > 0 ? [`SPEC_OPTS=${shellQuote(typed.map(shellQuote).join(' '))}`] : [];
  return { check, isRspec, variables: [...variables, ...asVariable] };
}

/** What the repo's checks say about the test step. */
export function ownTests(app: RubyApp): {
  source?: string;
  variables: string[];
  standsFor(check: OwnCheck, runners: string[]): boolean;
} {
  const calls = app.checks.all.flatMap((check) => testCall(app, check) ?? []);
  const chosen = best(calls, ({ variables }) => -variables.length);
  const variables = chosen ? exportable(chosen.variables, chosen.check, app.dir) : [];
  return {
    source: chosen?.check.source,
    variables,
    standsFor(check, runners) {
      const call = testCall(app, check);
      return (
        call !== undefined &&
        runners.some((name) => (name === 'rspec') === call.isRspec) &&
        areSame(call.variables, variables)
      );
    },
  };
}
