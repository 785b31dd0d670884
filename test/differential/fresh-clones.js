// The oracle: what the repo's own commands say of a tree, in a clone that nothing has run in. It uses no script of ours.
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';

export class FreshClones {
  #verdicts = new Map();

  constructor(repo, language) {
    this.repo = repo;
    this.language = language;
  }

  get count() {
    return this.#verdicts.size;
  }

  /** `{ [app's folder]: { ok, output } }` for the tree with this id. */
  verdictsOf(tree) {
    if (!this.#verdicts.has(tree)) this.#verdicts.set(tree, this.#check(tree));
    return this.#verdicts.get(tree);
  }

  #check(tree) {
    const { repo, language } = this;
    // A path that was never used, so that no cache that goes by path can answer either.
    const clone = repo.at(mkdtempSync(join(repo.outside, 'clone-')));
    repo.git('clone', '-q', '--shared', '--no-checkout', repo.root, clone.root);
    clone.git('checkout', '-q', repo.git('commit-tree', '-m', 'Content', tree));
    const run = (command, cwd) => {
      const { status, output } = clone.run('sh', ['-c', command], { cwd, env: { CI: 'true' } });
      return { ok: status === 0, output };
    };
    // No operation spoils a lockfile, so a failed install says nothing about the content.
    const install = language.install && run(language.install, '.');
    if (install && !install.ok) throw new Error(`${language.install} failed in a fresh clone\n${install.output}`);
    const verdicts = Object.fromEntries(Object.values(language.apps).map((dir) => [dir, run(language.check, dir)]));
    rmSync(clone.root, { recursive: true });
    return verdicts;
  }
}
