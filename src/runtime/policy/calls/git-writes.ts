import { resolve } from 'node:path';
import type { Workspace } from '../../fingerprint/workspace.js';
import { baseBranchOf, readBranches } from '../../git/base-branch.js';
import { toRaw } from '../../git/raw-path.js';
import { trackingRef } from '../../git/remotes.js';
import { stagedSnapshot } from '../../git/revisions.js';
import type { UserCall } from '../../git/user-call.js';
import { UserError } from '../../model/user-error.js';
import { requireSubjectAt, type Subject, subjectOf } from '../subject.js';
import { type Intent, subjectsPushed } from './intent.js';
import { isListed, scan } from './words.js';

const COMMIT_VALUED =
  'm message F file C reuse-message c reedit-message t template author date fixup squash cleanup trailer';
const MERGE_VALUED = 'm message F file s strategy X strategy-option into-name cleanup';

/** Options that have no say in which refs are pushed, or in whether commits are dropped. */
const PUSH_PLAIN = 'u set-upstream q quiet v verbose no-verify atomic progress porcelain o push-option';

/** Git takes any unambiguous start of an option's name. */
function isDryRun(names: string[], dry: string): boolean {
  return names.some((name) => isListed(dry, name)) && !names.some((name) => name.startsWith('no-d'));
}

/** Judged on what the commit would hold. */
export function commitIntent(args: string[], call: UserCall): Intent | undefined {
  // The value of -S or -u is optional, and its letters are not options.
  const bare = args.map((arg) => arg.replace(/^(-[Su]).*/s, '$1'));
  const { names, positionals: paths, has } = scan(bare, COMMIT_VALUED);
  if (isDryRun(names, 'dry-run')) return undefined;
  const subjects = async (workspace: Workspace): Promise<Subject[]> => {
    const { repo, tree } = workspace;
    if (has('p patch interactive pathspec-from-file')) {
      throw new UserError('what this would commit is not known yet. Stage it first, then commit');
    }
    const { GIT_INDEX_FILE: indexFile } = process.env;
    const staged = await stagedSnapshot(repo, tree, indexFile && resolve(repo.root, indexFile));
    const from = (paths.length > 0 || has('o only')) && !has('i include') ? tree.head : staged;
    const list = ['ls-files', '-z', '--full-name', ...(from === staged || !tree.commit ? [] : ['--with-tree=HEAD'])];
    const pathspec = has('a all') ? [':/'] : paths;
    const listed = pathspec.length > 0 ? await call.ask(...list, '--', ...pathspec) : '';
    const taken = new Set(listed?.split('\0').map(toRaw));
    const edits = tree.disk.rawDifferences(from).filter((path) => taken.has(path));
    const snapshot = from.with(new Map(edits.map((path) => [path, tree.disk.blobOf(path) ?? null])));
    return [subjectOf(workspace, snapshot, ' --staged')];
  };
  return { action: 'commit', subjects };
}

function fullName(call: UserCall, name: string): Promise<string | undefined> {
  return call.ask('rev-parse', '--symbolic-full-name', name);
}

/** Judged on each commit that is brought in. Catching up with the branch's own remote, or with its base, is free. */
function merging(names: string[], call: UserCall): Intent {
  const subjects = async (workspace: Workspace): Promise<Subject[]> => {
    const { repo, tree, project } = workspace;
    const [upstream, ...full] = await Promise.all(['@{upstream}', ...names].map((name) => fullName(call, name)));
    const branches = await readBranches(repo, tree, project.stop);
    const base = baseBranchOf(branches, project.stop);
    const free = [upstream, base && trackingRef(`${branches.primary}`, base.name)];
    const foreign = names.filter((_, at) => !free.includes(full[at]) || !full[at]?.startsWith('refs/remotes/'));
    return Promise.all(foreign.map((name) => requireSubjectAt(workspace, name)));
  };
  return { action: 'merge', subjects };
}

export function mergeIntent(args: string[], call: UserCall): Intent | undefined {
  const { positionals, has } = scan(args, MERGE_VALUED);
  if (has('abort quit')) return undefined;
  if (has('continue')) return commitIntent([], call);
  const names = positionals.map((name) => (name === '-' ? '@{-1}' : name));
  return merging(names.length > 0 ? names : ['@{upstream}'], call);
}

/** A pull that names a branch merges it, and is judged on that branch as it was last fetched. */
export function pullIntent(args: string[], call: UserCall): Intent | undefined {
  const { names, positionals, values } = scan(args, `${MERGE_VALUED} depth deepen upload-pack`);
  const [remote, ...branches] = positionals;
  const rebases =
    /^(|true|merges|interactive)$/.test(values('r rebase').at(-1) ?? 'no') && !names.includes('no-rebase');
  if (branches.length === 0 || rebases || isDryRun(names, 'dry-run')) return undefined;
  const sources = branches.map((name) => name.replace(/^\+?(refs\/heads\/)?|:.*/g, ''));
  return merging(remote === '.' ? sources : sources.map((name) => `${remote}/${name}`), call);
}

/** Judged on the commit at the end of each ref that is pushed. Only where the remote decides which, it is asked. */
export function pushIntent(args: string[], call: UserCall): Intent | undefined {
  const { names, positionals } = scan(args, 'o push-option repo receive-pack exec recurse-submodules');
  if (isDryRun(names, 'n dry-run')) return undefined;
  const refspecs = positionals.slice(1);
  // Asked at once, so that git answers while the workspace opens.
  const settings = call.ask('config', '--get-regexp', '^(push.(default|followtags)|remote.*\\.(push|mirror))$');
  const subjects = async (workspace: Workspace): Promise<Subject[]> => {
    const isPlain =
      names.every((name) => isListed(PUSH_PLAIN, name)) &&
      !refspecs.some((refspec) => /\*|^[+^]|:|^tag$/.test(refspec)) &&
      !/matching|upstream|tracking|followtags|^remote/m.test((await settings) ?? '');
    const pushOf = async (source: string) => ({ source, ref: (await fullName(call, source)) || source, force: false });
    const sources = refspecs.length > 0 ? refspecs : ['HEAD'];
    return subjectsPushed(workspace, await (isPlain ? Promise.all(sources.map(pushOf)) : call.pushes(args)));
  };
  return { action: 'push', subjects };
}
