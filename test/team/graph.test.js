import t from 'tap';
import { puppetRepo } from '../support/puppets.js';

const graph = (repo, ...args) => repo.run('bin/snuff', ['graph', ...args]).stdout;

t.test('shows the declared edges, those of a cycle too', async (t) => {
  const apps = { a: { needs: ['c'] }, b: { needs: ['a', 'lib'] }, c: { needs: ['b'] }, lib: {}, solo: {} };
  const repo = puppetRepo(t, apps, { manifest: { gates: [{ name: 'e2e', run: 'true', needs: ['solo'] }] } });
  t.equal(graph(repo), 'lib\na → c\nb → a, lib\nc → b\nsolo\ne2e (gate) → solo\n');
  t.equal(graph(repo, 'c'), 'lib\na → c\nb → a, lib\nc → b\n');
  t.strictSame(JSON.parse(graph(repo, 'e2e', '--json')).nodes, [
    { name: 'solo', kind: 'app', needs: [] },
    { name: 'e2e', kind: 'gate', needs: ['solo'] },
  ]);
});

t.test('a name stays text in Mermaid', async (t) => {
  const gates = [{ name: 'a"] --> <b>`#', run: 'true', needs: ['end'] }];
  t.strictSame(graph(puppetRepo(t, { end: {} }, { manifest: { gates } }), '--mermaid').split('\n'), [
    'graph LR',
    '  n0["end"]',
    '  n1(["a#34;#93; --#62; #60;b#62;#96;#35;"])',
    '  n1 --> n0',
    '',
  ]);
});
