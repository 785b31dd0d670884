import { entriesAt, stringsAt } from '../../../runtime/stacks/manifest-values.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import { dataOf } from '../../checks/tolerant-data.js';

const PRE_COMMIT = '.pre-commit-config.yaml';

/** A tool that pre-commit installs by itself. */
export interface Hook {
  id: string;
  /** Absent when the revision is not a version number. */
  version?: string;
  /** What it installs beside the tool, such as plugins. */
  dependencies: string[];
  /** Whether it runs on this path from the repo root. */
  covers(path: string): boolean;
}

/** One of Python's regular expressions. Undefined for the few that JavaScript cannot read. */
function patternAt(data: unknown, key: string): RegExp | undefined {
  const [source] = stringsAt(data, key);
  if (source === undefined) return;
  try {
    return new RegExp(source.includes('(?x)') ? source.replace(/\(\?x\)|#.*|\s/g, '') : source);
  } catch {
    return;
  }
}

/** `pre-commit autoupdate --freeze` writes a commit's id, and the tag in a comment. */
function versionOf(revision: string, files: RepoFiles): string | undefined {
  const line = files
    .text(PRE_COMMIT)
    ?.split('\n')
    .find((text) => text.includes(revision));
  return /^v?(\d+(?:\.\d+)+)$/.exec(/# *frozen: *(\S+)/.exec(line ?? '')?.[1] ?? revision)?.[1];
}

export function preCommitHooks(files: RepoFiles): Hook[] {
  const config = dataOf(files, PRE_COMMIT);
  return entriesAt(config, 'repos').flatMap(([, repo]) => {
    if (stringsAt(repo, 'repo').includes('local')) return [];
    return entriesAt(repo, 'hooks').map(([, hook]) => {
      const rules = [config, hook].map((level) => [patternAt(level, 'files'), patternAt(level, 'exclude')]);
      return {
        id: stringsAt(hook, 'id').join(),
        version: versionOf(stringsAt(repo, 'rev').join(), files),
        dependencies: stringsAt(hook, 'additional_dependencies'),
        covers: (path: string) => rules.every(([only, except]) => (only?.test(path) ?? true) && !except?.test(path)),
      };
    });
  });
}
