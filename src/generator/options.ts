import { type Parsed, parseFlags, QUERY_FLAGS } from '../runtime/cli/flags.js';
import { AGENTS, type Agent } from '../runtime/hooks/agent/agents.js';
import { agentNamed } from '../runtime/hooks/agent/harnesses.js';
import { WORKFLOW } from '../runtime/model/layout.js';
import type { CoverageBar } from '../runtime/model/project.js';
import { suggest } from '../runtime/model/suggest.js';
import { messageOf, UserError } from '../runtime/model/user-error.js';

export const HELP = `Usage: create-snuff-bins [dir] [options]

Finds the apps in a git repo, and gives each one bin/ci, bin/changed, bin/format,
bin/lint, bin/build, bin/test and bin/dependencies. It shows its plan first.
Run it again to add new apps or to upgrade; your edits are kept.

Options:
  -y, --yes           Write without asking. Needed where there is no terminal
      --dry-run       Show the plan and write nothing
      --check         Like --dry-run, but exit 1 when a run would change something
      --force         Replace edited scripts and files in our way, keeping a backup; or downgrade
      --no-install    Print the commands that add missing tools, and do not run them
      --no-new-tools  Use only the tools that each app has
      --try           Then run the checks once, and tell whether what is red was red before
      --coverage VALUE
                      The threshold: a percentage, added-lines, changed-lines or off. By default, chosen for each app
      --git-hooks     Check each commit and push: installs pre-commit, pre-merge-commit and pre-push
      --github-actions
                      Write .github/workflows/snuff.yml, which runs bin/ci
      --agent NAMES   Check each turn of these agents: ${AGENTS.join(',')}
      --after-edit    With --agent, also run bin/changed after each edit
      --remove        Take out what this wrote and nobody edited; with --agent, only their hooks
      --json          Print the plan and the result as JSON
  -h, --help          Show this help
      --version       Show the version

Example:
  npx create-snuff-bins --dry-run    # see what it would do
  npx create-snuff-bins --yes        # do it
  bin/ci                             # check every app

Exit codes: 0 done, 1 --check found changes, --try was red or a tool could not be added,
2 a wrong call or config.
`;

const FLAGS = {
  ...QUERY_FLAGS,
  yes: { type: 'boolean', short: 'y' },
  'dry-run': { type: 'boolean' },
  check: { type: 'boolean' },
  force: { type: 'boolean' },
  'no-install': { type: 'boolean' },
  'no-new-tools': { type: 'boolean' },
  try: { type: 'boolean' },
  coverage: { type: 'string' },
  'git-hooks': { type: 'boolean' },
  'github-actions': { type: 'boolean' },
  agent: { type: 'string', multiple: true },
  'after-edit': { type: 'boolean' },
  remove: { type: 'boolean' },
  version: { type: 'boolean' },
} as const;

export interface Options {
  dir: string;
  yes: boolean;
  dryRun: boolean;
  check: boolean;
  force: boolean;
  install: boolean;
  mayAddTools: boolean;
  tryChecks: boolean;
  coverage?: CoverageBar;
  gitHooks: boolean;
  githubActions: boolean;
  agents: Agent[];
  afterEdit: boolean;
  remove: boolean;
  json: boolean;
  help: boolean;
  version: boolean;
  /** The folders of new apps that the user turned down at the prompt. */
  declined: string[];
}

function wrongCall(problem: string): UserError {
  return new UserError(`${problem} See create-snuff-bins --help`);
}

function coverageBar(text: string): CoverageBar {
  if (text === 'added-lines' || text === 'changed-lines' || text === 'off') return text;
  const percentage = /^\d+(\.\d+)?%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  if (percentage <= 100) return percentage;
  throw wrongCall(`--coverage takes a percentage from 0 to 100, added-lines, changed-lines or off, and not "${text}".`);
}

function readFlags(args: string[]): Parsed<typeof FLAGS> {
  try {
    return parseFlags('create-snuff-bins', args, FLAGS);
  } catch (error) {
    const [problem, flag] = /^unknown flag '(--.+?)'/.exec(messageOf(error)) ?? [];
    const known = Object.keys(FLAGS).map((name) => `--${name}`);
    throw flag ? new UserError(`${problem}. ${suggest(flag, known)}`) : error;
  }
}

export function parseOptions(args: string[]): Options {
  const { flags, positionals } = readFlags(args);
  if (positionals.length > 1) throw wrongCall(`expected one folder, and got ${positionals.join(', ')}.`);
  if (flags.remove && flags.force) throw wrongCall('--remove never takes out an edited file, so it has no --force.');
  if (flags['github-actions'] && flags.remove)
    throw wrongCall(`--remove takes out everything. To drop only the workflow, delete ${WORKFLOW}.`);
  if (flags.try && (flags.remove || flags.check || flags['dry-run']))
    throw wrongCall(
      '--try runs the scripts that it has written, so it does not go with --remove, --check or --dry-run.',
    );
  if (flags['after-edit'] && (flags.remove || !flags.agent))
    throw wrongCall('--after-edit goes with --agent, and not with --remove.');
  return {
    dir: positionals[0] ?? '.',
    yes: Boolean(flags.yes),
    dryRun: Boolean(flags['dry-run']),
    check: Boolean(flags.check),
    force: Boolean(flags.force),
    install: !flags['no-install'],
    mayAddTools: !flags['no-new-tools'],
    tryChecks: Boolean(flags.try),
    coverage: flags.coverage === undefined ? undefined : coverageBar(flags.coverage),
    gitHooks: Boolean(flags['git-hooks']),
    githubActions: Boolean(flags['github-actions']),
    agents: [...new Set(flags.agent?.flatMap((names) => names.split(',')).map((name) => agentNamed(name.trim())))],
    afterEdit: Boolean(flags['after-edit']),
    remove: Boolean(flags.remove),
    json: Boolean(flags.json),
    help: Boolean(flags.help),
    version: Boolean(flags.version),
    declined: [],
  };
}
