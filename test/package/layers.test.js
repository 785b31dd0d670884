import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import t from 'tap';

/** The table in docs/architecture.md, top first. */
const LAYERS =
  'generator package-script launch cli doctor hooks policy apps history watch run plan coverage cache fingerprint config stacks tools git process report state model'.split(
    ' ',
  );

const SOURCE = new URL('../../src/', import.meta.url);
const folderOf = (path) => path.replace(/^runtime\//, '').split('/')[0];
const imports = readdirSync(SOURCE, { recursive: true })
  .filter((path) => /\/.*\.ts$/.test(path))
  .flatMap((from) =>
    [...readFileSync(new URL(from, SOURCE), 'utf8').matchAll(/(?:from |import\()'([^']+)'/g)].map(([, name]) => ({
      from,
      to: name.startsWith('.') ? posix.join(posix.dirname(from), name) : name,
      isOurs: name.startsWith('.'),
    })),
  );
const importersOf = (name) => new Set(imports.filter(({ to }) => to === name).map(({ from }) => folderOf(from)));

t.test('every folder has a place in the order', async (t) => {
  t.same([...new Set(imports.map(({ from }) => folderOf(from)))].sort(), [...LAYERS].sort());
});

t.test('imports point down', async (t) => {
  const depthOf = (path) => LAYERS.indexOf(folderOf(path));
  t.same(
    imports.filter(({ from, to, isOurs }) => isOurs && depthOf(to) < depthOf(from)),
    [],
  );
});

t.test('only the stacks and their tools know one language from another', async (t) => {
  const knowsLanguages = (path) => /(^|\/)(stacks|tools|package-script)\//.test(path);
  const language = /\/(stacks|tools)\/(go|ios|javascript|python|ruby|rust)\b/;
  t.same(
    imports.filter(({ from, to }) => language.test(to) && !knowsLanguages(from)),
    [],
  );
});

t.test('only process/ spawns', async (t) => {
  t.same([...importersOf('node:child_process')], ['process']);
});
