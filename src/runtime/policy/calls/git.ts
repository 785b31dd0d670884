import { UserCall } from '../../git/user-call.js';
import { shellQuote } from '../../model/shell-quote.js';
import { commitIntent, mergeIntent, pullIntent, pushIntent } from './git-writes.js';
import type { Intent } from './intent.js';
import { isListed, splitWords } from './words.js';

/** Built-in commands that no action covers. An alias cannot take their names, so the shim passes them by itself. */
export const GIT_PLAIN =
  'status log diff show rev-parse rev-list ls-files ls-tree ls-remote cat-file blame grep describe shortlog reflog ' +
  'for-each-ref show-ref symbolic-ref merge-base name-rev check-ignore check-attr diff-tree diff-index diff-files ' +
  'config remote branch tag worktree stash add rm mv restore switch checkout reset fetch clone init help version ' +
  '--version --help';

export const GIT_VALUED_OPTIONS = '-C -c --git-dir --work-tree --namespace --config-env --attr-source --shallow-file';

/** Tells the pre-push hook what git does not. */
export const DRY_PUSH_VARIABLE = 'SNUFF_DRY_PUSH';

const WRITES = new Map([
  ['commit', commitIntent],
  ['merge', mergeIntent],
  ['pull', pullIntent],
  ['push', pushIntent],
  ['send-pack', pushIntent],
]);

interface GitCall {
  call: UserCall;
  intent?: Intent;
  /** Shell for the shim to run before it becomes git. */
  preamble?: string;
}

function commandIndex(args: string[]): number {
  let at = 0;
  while (/^-(?!(-help|-version|h|v)$)/.test(args[at] ?? '')) at += isListed(GIT_VALUED_OPTIONS, args[at]) ? 2 : 1;
  return at;
}

/**
 * Git puts its own folder first on the PATH of a shell alias, whose calls would so miss the shim. What those calls do
 * depends on what comes before them, so the alias is given the shim back and each is judged in its turn.
 */
function withShim(args: string[], key: string, alias: string, shimDir: string): string {
  const setting = shellQuote(`${key}=!PATH=${shellQuote(shimDir)}:$PATH; ${alias.slice(1)}`);
  const given = args.map((_, index) => `"\${${index + 1}}"`);
  return `set -- ${given.toSpliced(commandIndex(args), 0, '-c', setting).join(' ')}`;
}

export async function readGitCall(args: string[], shimDir: string): Promise<GitCall> {
  const expanded = new Set<string>();
  for (let words = args; ; ) {
    const at = commandIndex(words);
    const call = new UserCall(words.slice(0, at));
    const [name = '', ...rest] = words.slice(at);
    if (isListed(GIT_PLAIN, name) || isListed('--help -h', rest[0]) || expanded.has(name)) return { call };
    const write = WRITES.get(name);
    if (write) {
      const intent = write(rest, call);
      return { call, intent, preamble: !intent && name === 'push' ? `export ${DRY_PUSH_VARIABLE}=1` : '' };
    }
    // Newer git also takes `alias.NAME.command`, and the last of the two counts.
    const settings = (await call.ask('config', '-z', '--get-regexp', '^alias\\.')) ?? '';
    const [key = '', alias] =
      settings
        .split('\0')
        .map((setting) => setting.split(/\n(.*)/s))
        .findLast(
          ([key]) =>
            key === `alias.${name.toLowerCase()}` || key === `alias.${name}.command` || key === `alias.${name}`,
        ) ?? [];
    if (!alias) return { call };
    if (alias.startsWith('!')) return { call, preamble: withShim(args, key, alias, shimDir) };
    expanded.add(name);
    words = words.toSpliced(at, 1, ...splitWords(alias));
  }
}
