import fc from 'fast-check';
import t from 'tap';
import { puppetRepo, ranIn, tested } from '../support/puppets.js';
import { loadSource } from '../support/source.js';

const { shardOf } = loadSource('runtime/plan/shard.ts');

const namesIn = (repo, shard) =>
  JSON.parse(repo.run('bin/ci', ['--shard', shard, '--json']).stdout).gates.map((row) => row.name);

t.test('clones with other passes and changes split alike', async (t) => {
  const gates = [
    { name: 'e2e', run: 'true', needs: ['b', 'd'] },
    { name: 'spell', run: 'true' },
  ];
  const apps = { a: {}, b: { needs: ['a'] }, c: {}, d: {} };
  const repo = puppetRepo(t, apps, { manifest: { gates }, files: { 'checks/one': '#!/bin/sh\n' } });
  const other = repo.clone('other');
  ranIn(other, ['a']);
  other.write({ 'c/src/main.js': 'run(2);\n' });
  const split = [
    ['b', 'd', 'e2e'],
    ['_root-tests', 'c'],
    ['a', 'spell'],
  ];
  for (const [index, names] of split.entries()) t.strictSame(namesIn(repo, `${index + 1}/3`), names);
  t.strictSame(tested(repo), ['a', 'b', 'c', 'd']);
  for (const [index, names] of split.entries()) t.strictSame(namesIn(other, `${index + 1}/3`), names);

  repo.write({ 'c/src/main.js': 'BREAK_test\n' });
  t.strictSame(
    ['1/3', '2/3', '99/99999999999'].map((shard) => repo.run('bin/ci', ['--shard', shard]).status),
    [0, 1, 0],
  );
  for (const shard of ['0/2', '3/2', '1', '1/0', 'a/b', '']) {
    t.match(repo.run('bin/ci', ['--shard', shard]), { status: 2, stderr: 'such as 2/4' }, shard);
  }
});

t.test('every check is in exactly one shard, with its needs, in whatever order they come', async (t) => {
  const graphs = fc.array(fc.array(fc.nat(), { maxLength: 2 }), { minLength: 1, maxLength: 30 });
  const property = fc.property(graphs, fc.integer({ min: 1, max: 9 }), (edges, count) => {
    const items = edges.map((needs, at) => {
      const check = { id: `c${at}`, needs: at ? needs.map((n) => `c${n % at}`) : [] };
      return { check, gate: check };
    });
    const split = (checks) =>
      Array.from({ length: count }, (_, at) =>
        shardOf({ checks }, `${at + 1}/${count}`).checks.map((one) => one.check),
      );
    const shards = split(items);
    const names = (all) => all.map((shard) => shard.map(({ id }) => id).sort()).join('|');
    return (
      items.every(({ check }) => shards.filter((shard) => shard.includes(check)).length === 1) &&
      shards.every((shard) => shard.every(({ needs }) => needs.every((id) => shard.some((one) => one.id === id)))) &&
      names(shards) === names(split(items.toReversed()))
    );
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 9, numRuns: 200 }));
});
