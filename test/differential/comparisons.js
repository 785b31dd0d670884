// Runs bin/ci and a real commit, and counts how each app's verdict stands to that of a fresh clone.
import { matrix } from '../support/repo.js';
import { FreshClones } from './fresh-clones.js';
import { FALSE_GREEN, FALSE_RED, judgeCi, judgeCommit } from './judge.js';

export class Comparisons {
  runs = { ci: 0, commit: 0 };
  rows = { [FALSE_GREEN]: 0, [FALSE_RED]: 0, green: 0, red: 0, heldBack: 0, localOnly: 0, redOnBase: 0, redBefore: 0 };
  /** `{ title, details }` for each. */
  disagreements = [];

  constructor(checkout) {
    this.checkout = checkout;
    this.dirs = Object.values(checkout.language.apps);
    this.clones = new FreshClones(checkout.repo, checkout.language);
  }

  /** Returns whether the checkout is now red in a fresh clone. */
  compare({ stage = ['.'], broken = [] } = {}) {
    const { checkout } = this;
    const before = checkout.trees().onDisk;
    // Whichever comes second can answer from the passes of the first.
    const isHookFirst = checkout.pick([true, false, false]);
    if (isHookFirst) this.#commit(stage);
    this.#ci();
    if (!isHookFirst) this.#commit(stage);
    const { onDisk, committable } = checkout.trees();
    if (onDisk !== before) throw new Error(`the checks changed a file\n${checkout.log.join('\n')}`);
    const verdicts = this.clones.verdictsOf(committable);
    const unharmed = broken.find((app) => verdicts[checkout.language.apps[app]].ok);
    if (unharmed) throw new Error(`the fault left ${unharmed} green in a fresh clone\n${checkout.log.join('\n')}`);
    return Object.values(verdicts).some(({ ok }) => !ok);
  }

  #differs(from, to, dir) {
    return this.checkout.repo.git('diff-tree', '-r', '--name-only', from, to, '--', dir) !== '';
  }

  #baseTree() {
    const { repo } = this.checkout;
    return repo.git('rev-parse', `${repo.git('merge-base', 'HEAD', 'origin/main')}^{tree}`);
  }

  #ci() {
    const { checkout } = this;
    const trees = { ...checkout.trees(), base: this.#baseTree() };
    const result = checkout.repo.run('bin/ci', ['--json']);
    const gates = result.stdout ? JSON.parse(result.stdout).gates : [];
    const rows = gates.map((row) => [
      row.name,
      { ...row, isTouched: this.#differs(trees.base, trees.onDisk, row.name) },
    ]);
    this.#tally('ci', result, Object.fromEntries(rows), judgeCi, trees, trees.committable);
  }

  #commit(stage) {
    const { checkout } = this;
    const { repo } = checkout;
    if (stage.length > 0) checkout.git('add', '-A', '--', ...stage);
    const [staged, head, base] = [repo.git('write-tree'), repo.git('rev-parse', 'HEAD^{tree}'), this.#baseTree()];
    if (staged === head) return;
    const result = repo.run('git', ['commit', '-q', '-m', 'Change']);
    // The hook prints no row for an app that it leaves out.
    const unselected = Object.fromEntries(this.dirs.map((dir) => [dir, 'SKIP not selected']));
    const rows = Object.entries({ ...unselected, ...matrix({ stdout: result.output }) }).map(([name, text]) => [
      name,
      {
        status: text.slice(0, 4).toLowerCase(),
        reason: text.slice(5),
        isTouched: this.#differs(base, staged, name),
        isStaged: this.#differs(head, staged, name),
      },
    ]);
    this.#tally('commit', result, Object.fromEntries(rows), judgeCommit, { staged, head, base }, staged);
    // Half of the commits are taken back, so that changes also pile up in the working tree.
    const isTakenBack = checkout.pick([true, false]) && result.status === 0;
    checkout.git('reset', '-q', isTakenBack ? 'HEAD~' : 'HEAD');
  }

  #tally(command, result, rows, judge, trees, judged) {
    const { checkout, clones } = this;
    const count = (kind, what, cloneOutput = '') => {
      this.rows[kind]++;
      if (kind !== FALSE_GREEN && kind !== FALSE_RED) return;
      const title = `${kind === FALSE_GREEN ? 'false green' : 'false red'} from ${command}: ${what}`;
      checkout.note(`^ ${title}`);
      const details = [...checkout.log, `${command} printed:`, result.output, 'A fresh clone printed:', cloneOutput];
      this.disagreements.push({ title: `${title}, after ${checkout.operation}`, details: details.join('\n') });
    };
    this.runs[command]++;
    checkout.note(`${command}: exit ${result.status}`);
    const hasFailure = Object.values(rows).some(({ status }) => status === 'fail');
    if (result.status !== Number(hasFailure) || this.dirs.some((dir) => !rows[dir])) {
      return count(result.status === 0 ? FALSE_GREEN : FALSE_RED, `its rows do not explain exit ${result.status}`);
    }
    for (const dir of this.dirs) {
      const kind = judge(rows[dir], rows, (name) => clones.verdictsOf(trees[name])[dir].ok);
      count(kind, `${dir} ${rows[dir].status} ${rows[dir].reason}`, clones.verdictsOf(judged)[dir].output);
    }
  }
}
