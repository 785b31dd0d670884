import { GENERATE } from '../fixtures.js';
import { run } from '../measure.js';

const SETTINGS = ['user.name=Bench', 'user.email=bench@example.invalid', 'core.hooksPath=/dev/null', 'gc.auto=0'];
/** The files from which the generator learns of apps and of the repo's own checks, and those that it edits. */
const READ_BY_GENERATOR =
  /(?:^|\/)(?:package\.json|pnpm-workspace\.yaml|turbo\.jsonc?|\.\w+ignore)$|^\.github\/workflows\//;

export function git(cwd, args, input) {
  return run({ cwd, argv: ['git', ...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], input }).stdout;
}

/** Oldest first, with one more before them to start from. */
export function lastCommits(source, to, count) {
  const log = git(source, ['log', '--first-parent', '--reverse', `-${count + 1}`, '--format=%H %s', to, '--']);
  const commits = log.trimEnd().split('\n');
  if (commits.length < 2) throw new Error(`${to} has no commit before it`);
  return commits.map((line) => ({
    id: line.split(' ', 1)[0],
    label: line
      .replace(/^(.{7})\S*/, '$1')
      .slice(0, 56)
      .replaceAll('|', '/'),
  }));
}

/** A clone that follows the source's history, and keeps the files that were added to it, as a person's checkout would. */
export class Clone {
  constructor(source, root, first) {
    this.root = root;
    this.at = first;
    git(source, ['clone', '--quiet', '--shared', '--no-checkout', '.', root]);
    git(root, ['checkout', '--quiet', '-B', 'replay', first]);
    git(root, ['remote', 'remove', 'origin']);
  }

  commit() {
    git(this.root, ['add', '--all']);
    git(this.root, ['commit', '--quiet', '--allow-empty', '--message', `Replay ${this.at}`]);
  }

  /** Returns the paths that have changed. */
  moveTo(commit) {
    const paths = git(this.root, ['diff-tree', '-r', '-z', '--name-only', this.at, commit]);
    const restore = ['restore', '--staged', '--worktree', '--pathspec-from-file=-', '--pathspec-file-nul'];
    if (paths) git(this.root, ['--literal-pathspecs', ...restore, '--source', commit], paths);
    this.at = commit;
    return paths.split('\0').filter(Boolean);
  }
}

/** With the repo's own tools and no coverage bar, so that both sides run the same scripts. */
export class OurClone extends Clone {
  isGenerated = false;

  /** Returns the paths that have changed, with those that the generator wrote. */
  advance(commit) {
    const paths = this.moveTo(commit);
    if (!this.isGenerated || paths.some((path) => READ_BY_GENERATOR.test(path)))
      run({ cwd: this.root, argv: GENERATE });
    this.isGenerated = true;
    this.commit();
    return git(this.root, ['diff-tree', '-r', '-z', '--name-only', 'HEAD^', 'HEAD']).split('\0').filter(Boolean);
  }
}
