// The repo under test, and the things that a person does to it.
import { renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { makeRepo } from '../support/repo.js';

/** What each app's tests read outside every app, from the repo root. */
export const FIXTURES = {
  core: 'fixtures/limits.txt',
  web: 'tests/fixtures/rates.txt',
  cli: 'tests/fixtures/rates.txt',
};
export const IGNORED_FOLDER = 'local';
export const BRANCHES = ['main', 'left', 'right'];

/** As in an archive, where every file has the same. */
const OLD_TIME = new Date('2020-01-01');

function mustPass({ status, output }) {
  if (status !== 0) throw new Error(output);
}

export class Checkout {
  /** What the files held before the faults that are still in them. */
  planted = new Map();
  log = [];
  #numbers;

  constructor(t, language, seed) {
    this.language = language;
    [this.#numbers] = fc.sample(fc.noBias(fc.infiniteStream(fc.nat())), { seed, numRuns: 1 });
    this.repo = makeRepo(t, {
      ...language.files,
      ...Object.fromEntries(Object.values(FIXTURES).map((path) => [path, 'good\n'])),
      '.gitignore': [`${IGNORED_FOLDER}/`, ...language.ignored, ''].join('\n'),
    });
    const { repo } = this;
    if (language.lock) this.sh(language.lock);
    mustPass(repo.commit('Before').generate(['--yes', '--git-hooks', '--no-new-tools', '--coverage', 'off']));
    this.commitUnchecked();
    this.start = repo.git('rev-parse', 'HEAD');
    repo.addRemote();
    this.git('push', '-q', '--no-verify', '-u', 'origin', 'main');
    for (const name of BRANCHES.slice(1)) repo.git('branch', name);
    this.worktrees = [repo];
    this.log = [];
    this.begin('start');
  }

  pick(choices) {
    return choices[this.#numbers.next().value % choices.length];
  }

  shuffled(items) {
    const left = [...items];
    return items.map(() => left.splice(this.pick([...left.keys()]), 1)[0]);
  }

  begin(operation) {
    this.operation = operation;
    this.log.push(operation);
  }

  note(line) {
    this.log.push(`  ${line}`);
  }

  git(...args) {
    this.note(`git ${args.join(' ')}`);
    return this.repo.git(...args);
  }

  sh(command) {
    this.note(command);
    mustPass(this.repo.run('sh', ['-c', command]));
  }

  commitUnchecked() {
    this.git('add', '-A');
    if (this.repo.git('status', '--porcelain')) this.git('commit', '-q', '--no-verify', '-m', 'Change');
  }

  /** From the repo root. `APP` in the name stands for the app's. */
  pathIn(app, name) {
    return join(this.language.apps[app], name.replace('APP', app));
  }

  textOf(path) {
    return this.repo.has(path) ? this.repo.read(path) : null;
  }

  /** Takes `{ path: text }`, where `null` deletes. With `isOld`, each file is moved into place with an old mtime. */
  write(files, { isOld } = {}) {
    for (const [path, text] of Object.entries(files)) {
      this.note(text === null ? `delete ${path}` : `write ${path}${isOld ? ', with an old mtime' : ''}`);
      if (text === null) rmSync(this.repo.path(path), { force: true });
      else if (isOld && this.repo.has(path)) {
        const older = join(this.repo.outside, 'older');
        this.repo.write({ [older]: text });
        utimesSync(older, OLD_TIME, OLD_TIME);
        renameSync(older, this.repo.path(path));
      } else this.repo.write({ [path]: text });
    }
  }

  /** Writes the files, so that `mend` can put them back. */
  plant(files, options) {
    for (const path of Object.keys(files)) if (!this.planted.has(path)) this.planted.set(path, this.textOf(path));
    this.write(files, options);
  }

  mend(options) {
    this.write(Object.fromEntries(this.planted), options);
    this.planted.clear();
  }

  /** Gives a folder the content that it began with, and the workspace's lockfile to match. */
  reset(dir) {
    this.git('restore', `--source=${this.start}`, '--', dir, this.language.lockfile ?? dir);
    this.git('clean', '-fdq', '--', dir);
    const isInside = (path) => dir === '.' || path.startsWith(`${dir}/`);
    for (const path of this.#ignorableSources().filter(isInside)) this.write({ [path]: null });
    for (const path of [...this.planted.keys()].filter(isInside)) this.planted.delete(path);
  }

  #ignorableSources() {
    if (!this.language.newSource) return [];
    const path = this.pathIn('cli', this.language.newSource(IGNORED_FOLDER).path);
    return this.repo.has(path) ? [path] : [];
  }

  /** The ids of the tree that `git add -A` would commit, and of that tree with the sources that git ignores. */
  trees() {
    const { repo } = this;
    const env = { GIT_INDEX_FILE: join(repo.outside, 'index') };
    const treeAfter = (...args) => {
      mustPass(repo.run('git', args, { env }));
      return repo.run('git', ['write-tree'], { env }).stdout.trim();
    };
    // From a tree, so that git has no times to go by and reads every file.
    rmSync(env.GIT_INDEX_FILE, { force: true });
    treeAfter('read-tree', repo.git('write-tree'));
    return { committable: treeAfter('add', '-A'), onDisk: treeAfter('add', '-f', '--', ...this.#ignorableSources()) };
  }
}
