import type { Workspace } from '../fingerprint/workspace.js';
import { askGit } from '../git/git.js';
import { baseAt, mergeBase } from '../git/revisions.js';
import { UserError } from '../model/user-error.js';
import { someOf } from '../report/some-of.js';
import { isTerminal, printable, STDERR, writeLines } from '../report/terminal.js';
import { findLoosened } from './loosened/find-loosened.js';
import { looseningLine } from './loosened/loosening.js';
import { type Policy, SIGN_OFF } from './model.js';
import type { Receipt } from './receipts.js';
import { filesBetween, type Subject } from './subject.js';

const MOST_FILES = 60;
const TRUNKS = ['origin/HEAD', 'origin/main', 'origin/master', '@{upstream}', 'main', 'master'];

export async function hasTerminal(): Promise<boolean> {
  return (await import('node:tty')).isatty(0) && isTerminal(STDERR);
}

/** Asks on stderr, so that `--json` keeps stdout to itself. The end of input is a no. */
export async function confirm(question: string): Promise<boolean> {
  const { createInterface } = await import('node:readline');
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const answer = await new Promise<string>((resolve) =>
    terminal.on('close', () => resolve('')).question(`${question} [y/N] `, resolve),
  );
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** Where the content left the trunk. A local trunk says nothing about itself, since none of it may be published. */
async function forkOf({ repo }: Workspace, commit: string | null): Promise<[string, string | null]> {
  for (const trunk of commit ? TRUNKS : []) {
    const fork = await mergeBase(repo, trunk, `${commit}`);
    if (fork && (fork !== commit || !trunk.startsWith('ma'))) return [trunk, fork];
  }
  return ['an empty repo', null];
}

async function describe(workspace: Workspace, { snapshot, head, flag }: Subject): Promise<string[]> {
  const { repo, tree } = workspace;
  const [trunk, fork] = await forkOf(workspace, head.commit);
  const base = (await baseAt(repo, tree, fork)).snapshot;
  const range = fork ? `${fork}..${head.commit}` : `${head.commit}`;
  const log = await askGit(repo.root, ['log', '--format=  %h %s', '-20', range, '--']);
  const uncommitted = new Set(filesBetween(snapshot, head.snapshot));
  const files = [...new Set([...uncommitted, ...filesBetween(snapshot, base)])];
  const loosened = (await findLoosened(workspace, base, snapshot)).map((one) => `  ${looseningLine(one)}`);
  const fileLine = (path: string): string =>
    `  ${snapshot.get(path) ? (base.get(path) ? 'M' : 'A') : 'D'} ${path}${uncommitted.has(path) ? ' (not committed)' : ''}`;
  return [
    `Signing off ${flag.trim() || `the working tree of ${tree.branch ?? 'HEAD'}`} in ${repo.root}`,
    ...(log ? `Latest commits:\n  ${log}`.split('\n') : []),
    `Files that differ from ${trunk}: ${files.length}`,
    ...files.slice(0, MOST_FILES).map(fileLine),
    ...(files.length > MOST_FILES ? [`  and ${files.length - MOST_FILES} more`] : []),
    ...(loosened[0] ? [`Loosened checks: ${loosened.length}`, ...loosened] : []),
  ];
}

/** Shows the content to the person at the terminal, and throws unless they agree to record `status` for it. */
export async function askForSignOff(
  workspace: Workspace,
  policy: Policy,
  subject: Subject,
  status: string,
  { branches = [], force }: Pick<Receipt, 'branches' | 'force'>,
): Promise<void> {
  if (!(await hasTerminal())) {
    throw new UserError(`${SIGN_OFF} needs a person at a terminal. Ask one to run this command in theirs`, 1);
  }
  const actions = Object.keys(policy.actions).filter((action) => policy.actions[action]?.includes(SIGN_OFF));
  const lines = [
    ...(await describe(workspace, subject)),
    `Needed for: ${someOf(actions)}`,
    `Covers ${force ? 'FORCED pushes, which can drop commits,' : 'pushes'} to: ${branches.join(', ') || 'no branch'}`,
  ];
  writeLines(STDERR, [...(policy.goal ? [`Goal: ${policy.goal}`] : []), ...lines].map(printable));
  if (!(await confirm(`${status === 'pass' ? 'Approve' : 'Reject'} this content?`)))
    throw new UserError('nothing was recorded', 1);
}
