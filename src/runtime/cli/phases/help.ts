import { PHASES, type Phase } from '../../model/check.js';
import { suggest } from '../../model/suggest.js';
import { UserError } from '../../model/user-error.js';
import { STDOUT, write } from '../../report/terminal.js';

const ABOUT: Record<Phase, [operands: string, purpose: string, example: string]> = {
  ci: [
    'app | gate',
    'Format, lint, build and test the selected apps and run the gates, skipping what has passed.',
    '--all',
  ],
  changed: ['app | path', 'Format, lint and test the files that changed since the last commit.', '--since origin/main'],
  format: ['app | path', 'Format the selected apps.', '--all'],
  lint: ['app | path', 'Lint the selected apps.', 'api/src/pay.py'],
  build: ['app', 'Build the selected apps, after their dependencies.', 'web'],
  test: ['app | path', 'Test the selected apps, and hold changed sources to the coverage threshold.', 'web -- -t cart'],
  dependencies: ['app', "Refresh every app's lockfile and install it.", 'api'],
};

export const RUN_FLAGS_HELP = `  -j, --jobs N    run at most N steps at once
  --fail-fast     start nothing new after a failure
  --fix           run a failed gate's fix: command and check it again; under CI, accept rewritten files
  -q, --quiet     print nothing when green
  -v, --verbose   also say why each check ran, and which changed files it covers
  --lines N       show at most N lines of a failure (15)
  --json          print the result as JSON
  --gha           also print GitHub Actions annotations
  -h, --help      show this`;

const EXTRA_FLAGS: Partial<Record<Phase, string>> = {
  test: '  -- FLAGS        hand FLAGS to the test tool; no pass is recorded\n',
  changed: '  --watch         run again on every save\n',
};

/** `dependencies` takes every app, whatever has changed. */
function selectionHelp(phase: Phase): string {
  if (phase === 'dependencies') return '\n';
  return `A changed file selects its app and those that depend on it.${phase === 'changed' ? '' : ' A clean tree selects every app.'}

  --all           select every app
  --force         run every app${phase === 'ci' ? ', even if it has passed' : ''}
  --since REF     count changes since the merge-base with REF, not since the last commit
`;
}

export function printPhaseHelp(phase: Phase): number {
  const [operands, purpose, example] = ABOUT[phase];
  write(
    STDOUT,
    `Usage: bin/${phase} [${operands}]... [flags]

${purpose}
An app is named by its folder, its package's name, or a glob of either.
${selectionHelp(phase)}  --skip LIST     leave out these apps${phase === 'ci' ? ' and gates' : ''}; repeatable, or with commas
  --shard I/N     run the Ith of N parts of the checks
  --clean         delete the sentinels and exit
${EXTRA_FLAGS[phase] ?? ''}${RUN_FLAGS_HELP}

Exit code: 0 green, 1 red, 2 a wrong call or configuration.

Example: bin/${phase} ${example}
`,
  );
  return 0;
}

/** `bin/_dispatch` with something other than a phase. */
export function explainDispatch(word: string): number {
  if (word !== '--help' && word !== '-h') {
    throw new UserError(
      word ? `unknown phase "${word}". ${suggest(word, [...PHASES])}` : `name a phase: ${PHASES.join(', ')}`,
    );
  }
  write(
    STDOUT,
    `Usage: bin/_dispatch <${PHASES.join(' | ')}> [flags]\n\nRun one phase, as bin/<phase> does. Use it where the repo has a bin/ci of its own.\n\nExample: bin/_dispatch ci --help\n`,
  );
  return 0;
}
