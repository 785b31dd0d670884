import { readFileSync } from 'node:fs';
import t from 'tap';
import { parse } from 'yaml';
import { tested } from '../support/puppets.js';
import { makeRepo, PROJECT } from '../support/repo.js';
import { needs } from '../support/toolchain.js';
import { team } from './remote.js';

const recipes = [...readFileSync(`${PROJECT}/docs/team.md`, 'utf8').matchAll(/```yaml\n(.*?)```/gs)].map(
  ([, text]) => text,
);
const [sharded, fannedOut] = recipes.map((text) => parse(text).jobs);

/** Runs a job's shell steps as the runner would, with `env` for its expressions. Returns the first fatal exit code. */
function runJob(repo, job, env) {
  for (const step of job.steps.filter(({ run }) => run)) {
    const { status } = repo.run('sh', ['-ec', step.run], { env });
    if (status !== 0 && !step['continue-on-error']) return status;
  }
  return 0;
}

t.test('actionlint accepts the recipes', needs('actionlint', 'shellcheck'), async (t) => {
  const lint = (text) => makeRepo(t, { '.github/workflows/ci.yml': text }).run('actionlint');
  for (const text of recipes) t.match(lint(text), { status: 0, output: /^$/ });
  t.equal(lint(recipes[0].replace('matrix.shard', 'matrix.typo')).status, 1);
});

t.test('the shards check everything once, and a second run nothing', async (t) => {
  const { repo, clone } = team(t, { a: {}, b: {}, c: {} });
  for (const [round, expected] of [['a', 'b', 'c'], []].entries()) {
    for (const shard of [1, 2]) {
      t.equal(runJob(clone(`${round}-${shard}`), sharded.ci, { BASE: 'HEAD', SHARD: `${shard}/2` }), 0);
    }
    t.strictSame(tested(repo), expected);
  }
});

t.test('the matrix holds what is left to run, and a broken manifest fails the plan', async (t) => {
  const { repo, clone, publish } = team(t, { a: {}, 'b c': {} });
  const plan = (name, BASE = '') => {
    const runner = clone(name);
    const GITHUB_OUTPUT = `${runner.root}.output`;
    const code = runJob(runner, fannedOut.plan, { BASE, GITHUB_OUTPUT });
    return code || JSON.parse(runner.read(GITHUB_OUTPUT).replace('checks=', ''));
  };
  t.strictSame(plan('first'), ['a', 'b c']);
  t.equal(runJob(clone('job'), fannedOut.check, { BASE: '', CHECK: 'b c' }), 0);
  t.strictSame(plan('second'), ['a']);
  t.strictSame(plan('pull-request', repo.git('rev-parse', 'HEAD')), []);
  repo.write({ 'snuff.yaml': 'apps: [' });
  publish();
  t.equal(plan('broken'), 1);
  const green = (RESULTS) => runJob(repo, fannedOut.green, { RESULTS });
  t.strictSame(['success skipped', 'success success', 'failure skipped', 'success failure'].map(green), [0, 0, 1, 1]);
});
