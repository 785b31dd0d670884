import { BROWSER_TEST, rubyTests } from '../../../runtime/stacks/ruby-tests.js';
import type { Setup, ToolChoice } from '../detector.js';
import type { RubyApp, RubyTools } from './app.js';
import { ownTests } from './test-calls.js';

const RSPEC_GEMS = ['rspec-rails', 'rspec', 'rspec-core'];

interface TestRunners extends RubyTools<{ runners: string[]; variables: string[] }> {
  simplecov: boolean;
  manualGates: NonNullable<Setup['manualGates']>;
}

function browserGates(tests: string[]): TestRunners['manualGates'] {
  const commands = { spec: 'bundle exec rspec spec/system', test: 'bundle exec rails test:system' };
  return Object.entries(commands)
    .filter(([folder]) => tests.some((test) => test.startsWith(`${folder}/`) && BROWSER_TEST.test(test)))
    .map(([folder, run]) => ({ name: `system-${folder}s`, run, why: 'system tests need a browser' }));
}

/** Both run where an app has tests for both, as one that is moving between them does. */
function runnersOf(app: RubyApp, tests: string[], mayAdd: boolean): { rspec: boolean; minitest: boolean } {
  const hasSpecs = tests.some((test) => test.endsWith('_spec.rb'));
  const hasTestTask = !hasSpecs && /\bTestTask\b/.test(app.read('Rakefile') ?? '');
  const hasOthers = hasTestTask || tests.some((test) => test.startsWith('test/') && !test.endsWith('_spec.rb'));
  if (RSPEC_GEMS.some((gem) => app.gems.has(gem))) return { rspec: true, minitest: hasOthers };
  if (app.gems.has('minitest') && !app.isRails) return { rspec: false, minitest: true };
  const minitest = hasOthers || (!hasSpecs && app.paths.includes('test/test_helper.rb'));
  return { rspec: hasSpecs || (mayAdd && !minitest), minitest };
}

export function chooseTestRunners(app: RubyApp, startsAfresh: boolean): TestRunners {
  const tests = app.paths.filter(rubyTests.isTest);
  const mayAdd = startsAfresh && app.context.mayAddTools;
  const { rspec, minitest } = runnersOf(app, tests, mayAdd);
  const usesTestUnit = app.gems.has('test-unit') && !/minitest/.test(app.read('test/test_helper.rb') ?? '');
  const rspecGem = RSPEC_GEMS.find((gem) => app.gems.has(gem)) ?? (app.isRails ? 'rspec-rails' : 'rspec');
  const simplecov = app.gems.has('simplecov') || mayAdd;
  const tools: { tool: string; gem?: string }[] = [
    ...(rspec ? [{ tool: 'RSpec', gem: rspecGem }] : []),
    // Rails brings Minitest with it.
    ...(minitest && app.isRails ? [{ tool: 'Minitest' }] : []),
    ...(minitest && !app.isRails ? [usesTestUnit ? { tool: 'test-unit' } : { tool: 'Minitest', gem: 'minitest' }] : []),
    ...(simplecov ? [{ tool: 'SimpleCov', gem: 'simplecov' }] : []),
  ];
  const usedGems = tools.flatMap(({ gem }) => gem ?? []);
  const absent = usedGems.filter((gem) => !app.gems.has(gem));
  const missing = app.context.mayAddTools ? absent : [];
  const own = ownTests(app);
  const why = own.source ? `${own.source} runs it` : 'it uses it';
  const choices = tools.map(
    ({ tool, gem = '' }): ToolChoice => ({ step: 'test', tool, why: missing.includes(gem) ? 'added' : why }),
  );
  if (!simplecov && (rspec || minitest)) {
    choices.push({ step: 'test', tool: 'Coverage', why: "Ruby's own library, as it has no SimpleCov" });
  }
  // With no runner at all, Minitest is the one that reports "no tests", and it needs no gem to do so.
  const others = minitest || !rspec ? [usesTestUnit && !app.isRails ? 'test-unit' : 'minitest'] : [];
  const runners = [...(rspec ? ['rspec'] : []), ...others];
  return {
    choices,
    missing,
    manualGates: app.isRails ? browserGates(tests) : [],
    simplecov,
    values: { runners, variables: own.variables },
    standsFor: (check) => own.standsFor(check, runners),
  };
}
