import t from 'tap';
import { ranIn } from '../support/puppets.js';
import { loadSource } from '../support/source.js';
import { REF, share, team } from './remote.js';

const idOf = (number) => number.toString(16).padStart(16, '0');

t.test('a malformed record is ignored, and the rest is used', async (t) => {
  const { repo, remote, clone, plant, records } = team(t);
  ranIn(repo);
  share(repo, 'push');
  const [a, b] = records();
  const file = { lines: 1, uncoveredLines: [], branches: 0, uncoveredBranches: [] };
  const faults = [
    ...[Date.now() + 3_600_000, -1, 1.5, '1', null].map((at) => ({ at })),
    ...['../../../../escape', 'latest', [a.id], `${a.id}\n`].map((id) => ({ id })),
    ...[null, 'x', [], { x: null }, { x: { ...file, uncoveredLines: 'x' } }].map((coverage) => ({ coverage })),
    { coverage: { ['x'.repeat(3 << 20)]: file } },
    { ambient: 'a b' },
    ...[undefined, 'test', ['../../escape'], [7], Array(9).fill('test')].map((steps) => ({ steps })),
    { check: ['a'] },
    { check: '../a' },
  ];
  plant(['', '{', 'null', '7', '['.repeat(100_000), ...faults.map((fault) => ({ ...a, ...fault })), b]);
  const mate = clone('mate');
  t.equal(share(mate, 'pull').pulled, 1);
  t.strictSame(ranIn(mate), ['a']);

  const fresh = clone('fresh');
  plant([a, b, 'x'.repeat(17 << 20)]);
  t.equal(share(fresh, 'pull').pulled, 0, 'a file past the limit');
  for (const name of ['main', 'main:snuff.yaml']) {
    remote.git('update-ref', REF, name);
    t.equal(share(fresh, 'pull').pulled, 0, `a ref that points to ${name}`);
  }
  remote.git('update-ref', REF, 'main');
  share(repo, 'push');
  t.equal(share(fresh, 'pull').pulled, 2, 'the next push mends the ref');
});

t.test('the ref keeps the newest records of each check', async (t) => {
  const { repo, plant, records } = team(t, { a: {} });
  const old = Array.from({ length: 500 }, (_, at) => ({
    check: 'a',
    id: idOf(at),
    steps: ['test'],
    ambient: idOf(0),
    at: at + 1,
  }));
  plant([...old, { ...old[0], check: 'quiet' }]);
  t.equal(share(repo, 'pull').pulled, 32);
  ranIn(repo);
  share(repo, 'push');
  const kept = records().filter((record) => record.check === 'a');
  t.strictSame([kept.length, Math.min(...kept.map((record) => record.at)), records().length], [32, 470, 33]);
});

t.test("when the file is full, each check's newest record stays", async (t) => {
  const { encodeShared, decodeShared } = loadSource('runtime/cache/shared-passes.ts');
  const coverage = { ['x'.repeat(1 << 20)]: { lines: 1, uncoveredLines: [], branches: 0, uncoveredBranches: [] } };
  const busy = Array.from({ length: 30 }, (_, at) => ({
    check: 'busy',
    id: idOf(at),
    steps: ['test'],
    ambient: idOf(0),
    at,
    coverage,
  }));
  const text = encodeShared([...busy, { ...busy[0], check: 'quiet' }]);
  t.ok(text.length <= 16 << 20);
  t.strictSame(
    decodeShared(text)
      .slice(0, 2)
      .map(({ check, at }) => [check, at]),
    [
      ['busy', 29],
      ['quiet', 0],
    ],
  );
});
