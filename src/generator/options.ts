import { parseArgs } from 'node:util';
import { closest, distance } from 'fastest-levenshtein';
import { AGENTS, type Agent, agentNamed } from '../runtime/hooks/agent/harnesses.js';
import type { CoverageBar } from '../runtime/model/project.js';
import { UserError } from '../runtime/model/user-error.js';

export const HELP = `Usage: create-snuff-bins [dir] [options]

Finds the apps in a git repo, and gives each one bin/ci, bin/changed, bin/format,
bin/lint, bin/build, bin/test and bin/dependencies. It shows its plan first.
Run it again to add new apps or to upgrade; your edits are kept.

Options:
  -y, --yes           Write without asking. Needed where there is no terminal
      --dry-run       Show the plan and write nothing
      --check         Like --dry-run, but exit 1 when a run would change something
      --force         Replace edited scripts and files in our way, keeping a backup
      --no-install    Print the commands that add missing tools, and do not run them
      --no-new-tools  Use only the tools that each app has
      --coverage BAR  A percentage, changed-lines or off. By default, chosen for each app
      --git-hooks     Check each commit and push: installs pre-commit, pre-merge-commit and pre-push
      --agent NAMES   Check each turn of these agents: ${AGENTS.join(',')}
      --after-edit    With --agent, also run bin/changed after each edit
      --remove        Take out what this wrote and nobody edited; with --agent, only their hooks
      --json          Print the plan and the result as JSON
  -h, --help          Show this help
  -v, --version       Show the version

Example:
  npx create-snuff-bins --dry-run    # see what it would do
  npx create-snuff-bins --yes        # do it
  bin/ci                             # check every app

Exit codes: 0 done, 1 --check found changes or a tool could not be added, 2 a wrong call or config.
`;

const FLAGS = {
  yes: { type: 'boolean', short: 'y' },
  'dry-run': { type: 'boolean' },
  check: { type: 'boolean' },
  force: { type: 'boolean' },
  'no-install': { type: 'boolean' },
  'no-new-tools': { type: 'boolean' },
  coverage: { type: 'string' },
  'git-hooks': { type: 'boolean' },
  agent: { type: 'string', multiple: true },
  'after-edit': { type: 'boolean' },
  remove: { type: 'boolean' },
  json: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

export interface Options {
  dir: string;
  yes: boolean;
  dryRun: boolean;
  check: boolean;
  force: boolean;
  install: boolean;
  mayAddTools: boolean;
  coverage?: CoverageBar;
  gitHooks: boolean;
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
  if (text === 'changed-lines' || text === 'off') return text;
  const percentage = /^\d+(\.\d+)?%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  if (percentage <= 100) return percentage;
  throw wrongCall(`--coverage takes a percentage from 0 to 100, changed-lines or off, and not "${text}".`);
}

function checkFlag({ name, rawName, value }: { name: string; rawName: string; value?: string }): void {
  if (!Object.hasOwn(FLAGS, name)) {
    const nearest = closest(name, Object.keys(FLAGS));
    const hint = name.length > 2 && distance(name, nearest) <= 2 ? ` Did you mean --${nearest}?` : '';
    throw wrongCall(`unknown flag ${rawName}.${hint}`);
  }
  const takesValue = FLAGS[name as keyof typeof FLAGS].type === 'string';
  if (takesValue !== (value !== undefined)) throw wrongCall(`${rawName} ${takesValue ? 'needs a' : 'takes no'} value.`);
}

export function parseOptions(args: string[]): Options {
  const { values, positionals, tokens } = parseArgs({ args, options: FLAGS, strict: false, tokens: true });
  for (const token of tokens) if (token.kind === 'option') checkFlag(token);
  if (positionals.length > 1) throw wrongCall(`expected one folder, and got ${positionals.join(', ')}.`);
  if (values.remove && values.force) throw wrongCall('--remove never takes out an edited file, so it has no --force.');
  if (values['after-edit'] && (values.remove || !values.agent))
    throw wrongCall('--after-edit goes with --agent, and not with --remove.');
  return {
    dir: positionals[0] ?? '.',
    yes: Boolean(values.yes),
    dryRun: Boolean(values['dry-run']),
    check: Boolean(values.check),
    force: Boolean(values.force),
    install: !values['no-install'],
    mayAddTools: !values['no-new-tools'],
    coverage: typeof values.coverage === 'string' ? coverageBar(values.coverage) : undefined,
    gitHooks: Boolean(values['git-hooks']),
    agents: [
      ...new Set(
        [values.agent ?? []].flat().flatMap((names) => `${names}`.split(',').map((name) => agentNamed(name.trim()))),
      ),
    ],
    afterEdit: Boolean(values['after-edit']),
    remove: Boolean(values.remove),
    json: Boolean(values.json),
    help: Boolean(values.help),
    version: Boolean(values.version),
    declined: [],
  };
}
