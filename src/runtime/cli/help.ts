import { STDOUT, write } from '../report/terminal.js';
import { RUN_FLAGS_HELP } from './phases/help.js';

// `$` stands for the command, as the user calls it.
const PAGES = {
  gates: `$ [gate | app]... [flags]

Run the gates in snuff.yaml, and its apps, after what they need.

  --only, --skip, --tag LIST   choose gates; repeatable, or with commas
  --changed       skip gates whose paths: have no change since HEAD
  --rerun-failed  run what was red last time
  --force         run apps even if they have passed
  --all DIR       run the snuff.yaml of each folder in DIR
  --require       exit 2, not 1, when there are no gates
  --hook          run as an agent's stop hook
  --list          list the gates
  --last          print the last matrix again
  --show NAME     print a check's saved output
  --check-config  validate snuff.yaml
  --version       print the runtime's version
${RUN_FLAGS_HELP}

Exit code: 0 green, 1 red or a wrong call.

Commands, each with --help: init, doctor, status, why, graph, loosened, share, hook, policy

Example: $ --tag fast --changed`,
  init: `$ init [flags]

Write snuff.yaml from package.json, Makefile, Cargo.toml, pyproject.toml and go.mod.

  --suggest       print it, and write nothing
  --reseed        replace the gates that are there, with a backup
  --claude        wire a Stop hook for Claude Code; --hook-timeout N gives it N seconds, not 600
  --pre-commit, --pre-push   wire these git hooks
  --force         replace a git hook that is not ours, with a backup

Example: $ init --pre-commit`,
  doctor: `$ doctor [--json]

Check timeouts, needs, paths, tools, hooks and scripts. Silent when all is well, and otherwise exits 1.

Example: $ doctor --json`,
  status: `$ status [app | gate]... [--since REF] [--json] [-q]

Say whether the present content has passed, and when. Runs nothing, and exits 0 only when all has passed.

Example: $ status --json`,
  why: `$ why [app | gate]... [--inputs] [--json]

Name the files, dependencies, tools and variables that differ from the last pass, and what an app reads outside itself.

  --inputs        list every file that counts

Example: $ why api`,
  graph: `$ graph [app | gate]... [--mermaid | --json]

Print the apps and gates, and what each needs.

Example: $ graph --mermaid`,
  loosened: `$ loosened [--since REF] [--gha | --json]

List the checks loosened since the last commit, or since the merge-base with REF: a lower threshold, a skipped test,
a new suppression. Exits 1 when there is any.

Example: $ loosened --since origin/main`,
  share: `$ share push | pull [remote] [--json] [-q]

Share the passes of committed content through a ref on a git remote. Whoever can push there can claim a pass.

Example: $ share pull`,
};

export function printHelp(page: keyof typeof PAGES, snuff: string): number {
  write(STDOUT, `Usage: ${PAGES[page].replaceAll('$', snuff)}\n`);
  return 0;
}
