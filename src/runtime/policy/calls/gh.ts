import type { Workspace } from '../../fingerprint/workspace.js';
import { UserError } from '../../model/user-error.js';
import { capture } from '../../process/capture.js';
import { requireSubjectAt, type Subject } from '../subject.js';
import type { Intent } from './intent.js';
import { hasSwitch, isListed, scan, splitWords } from './words.js';

export const GH_ACTIONS = 'gh-comment gh-pr gh-issue gh-release gh-api gh-write';

/** A read is one of `commands`, or one of `groups` and then one of `verbs`. */
export const GH_READS = {
  commands: 'search status browse help version completion licenses --help --version __complete',
  groups:
    'pr issue repo run workflow release gist label cache secret variable ruleset project org discussion codespace ' +
    'cs auth config alias extension ext ssh-key gpg-key attestation agent-task skill',
  verbs:
    'list ls view status diff checks check watch download get search checkout co token git-credential verify ' +
    'verify-asset field-list item-list logs read-dir read-file set-default',
};

const REPO_SUBGROUPS = 'autolink deploy-key gitignore license';
const COMMON_WRITES = 'create new edit close reopen delete comment review merge ready';

/** The commands, and the other arguments. As in gh, a flag before a command takes the next word for its value. */
function splitCommands(args: string[], count: number): [string[], string[]] {
  const [commands, rest]: [string[], string[]] = [[], []];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] as string;
    if (commands.length < count && /^(--[^=]+|-.)$/.test(arg)) rest.push(...args.slice(at, ++at + 1));
    else (commands.length < count && !arg.startsWith('-') ? commands : rest).push(arg);
  }
  return [commands, rest];
}

async function askGh(gh: string, args: string[]): Promise<string> {
  return `${(await capture([gh, ...args], { cwd: '.', env: process.env, timeoutMs: 30_000 })).stdout}`;
}

/** Judged on the pull request's head, which need not be what is checked out. `view` is how `gh pr view` finds it. */
function mergeOf(gh: string, view: string[] | undefined, pinned?: string): Intent {
  const subjects = async (workspace: Workspace): Promise<Subject[]> => {
    const answer = !pinned && view ? await askGh(gh, ['pr', 'view', '--json', 'headRefOid', ...view]) : '';
    const head = pinned || /"headRefOid":\s*"(\w+)"/.exec(answer)?.[1];
    if (head) return [await requireSubjectAt(workspace, head)];
    throw new UserError('gh cannot say which commit this would merge. Use gh pr merge --match-head-commit SHA');
  };
  return { action: 'merge', subjects };
}

function apiIntent(args: string[], gh: string): Intent | undefined {
  const valued = 'X method f raw-field F field input H header q jq t template p preview hostname cache';
  const { positionals, has, values } = scan(args, valued);
  const [path = ''] = positionals;
  const fields = values('f raw-field F field');
  const method = values('X method').at(-1) ?? (fields.length > 0 || has('input') ? 'POST' : 'GET');
  if (/^=?(GET|HEAD)$/i.test(method)) return undefined;
  if (path === 'graphql') {
    const query = fields.filter((field) => field.startsWith('query=')).join();
    if (/mergePullRequest|enablePullRequestAutoMerge|enqueuePullRequest|mergeBranch/.test(query))
      return mergeOf(gh, undefined);
    if (query && !has('input') && !/query=@|\bmutation\b/.test(query)) return undefined;
  }
  const [, repo = '', number] = /repos\/(.+)\/pulls\/(\d+)\/merge\b/.exec(path) ?? [];
  if (number) return mergeOf(gh, [...(/[{:]/.test(repo) ? [] : ['--repo', repo]), number]);
  if (path.endsWith('/merges')) return mergeOf(gh, undefined);
  return { action: /\/(comments|reviews)\b/.test(path) ? 'gh-comment' : 'gh-api' };
}

async function expandAlias(args: string[], gh: string): Promise<string[] | undefined> {
  const { parseData } = await import('../../config/parsers.js');
  const aliases = parseData('aliases.yml', await askGh(gh, ['alias', 'list'])) ?? {};
  for (const [name, text] of Object.entries(aliases)) {
    const words = splitWords(name);
    if (!words.every((word, at) => word === args[at]) || `${text}`.startsWith('!')) continue;
    const given = args.slice(words.length);
    const filled = `${text}`.replace(/\$(\d+)/g, (_, place) => given[place - 1] ?? '');
    return [...splitWords(filled), ...given.filter((_, at) => !`${text}`.includes(`$${at + 1}`))];
  }
  return undefined;
}

/** Undefined for a read. `gh` is the real program. */
export async function ghIntent(args: string[], gh: string, depth = 0): Promise<Intent | undefined> {
  const [[group, verb], rest] = splitCommands(args, 2);
  if (!group || isListed(GH_READS.commands, group)) return undefined;
  const isKnown = isListed(`api ${GH_READS.groups}`, group);
  if (isKnown && (!verb || hasSwitch(args, args.at(-1) === '-h' ? '-h' : '--help'))) return undefined;
  if (group === 'api') return apiIntent(splitCommands(args, 1)[1], gh);
  const last = group === 'repo' && isListed(REPO_SUBGROUPS, verb) ? splitCommands(rest, 1)[0][0] : verb;
  if (isKnown && (isListed(GH_READS.verbs, last) || (last === 'clone' && group !== 'label'))) return undefined;
  if (group === 'pr' && verb === 'create' && hasSwitch(args, '--dry-run')) return undefined;
  if (group === 'pr' && verb === 'merge' && !hasSwitch(args, '--disable-auto')) {
    const valued = 'R repo A author-email b body F body-file t subject match-head-commit';
    const { positionals, values } = scan(rest, valued);
    const repo = values('R repo').flatMap((name) => ['--repo', name]);
    return mergeOf(gh, [...repo, '--', ...positionals], values('match-head-commit').at(-1));
  }
  const expanded = !(isKnown && isListed(COMMON_WRITES, verb)) && depth < 8 && (await expandAlias(args, gh));
  if (expanded) return ghIntent(expanded, gh, depth + 1);
  if (isKnown && isListed('comment review', verb)) return { action: 'gh-comment' };
  return { action: isListed('pr issue release', group) ? `gh-${group}` : 'gh-write' };
}
