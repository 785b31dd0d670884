import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import t from 'tap';
import { loadSource } from '../support/source.js';

/** The table in docs/architecture.md, top first. */
const LAYERS =
  'generator package-script observer launch cli doctor hooks pipeline policy history watch run plan parts outputs coverage cache fingerprint installed reach config lockfiles stacks tools git process report state model'.split(
    ' ',
  );

const SOURCE = new URL('../../src/', import.meta.url);
const folderOf = (path) => path.replace(/^runtime\//, '').split('/')[0];
const files = readdirSync(SOURCE, { recursive: true }).filter((path) => /\/.*\.ts$/.test(path));
const textOf = (path) => readFileSync(new URL(path, SOURCE), 'utf8');
const imports = files.flatMap((from) =>
  [...textOf(from).matchAll(/(?:from |import\()'([^']+)'/g)].map(([, name]) => ({
    from,
    to: name.startsWith('.') ? posix.join(posix.dirname(from), name) : name,
    isOurs: name.startsWith('.'),
  })),
);
const importersOf = (name) => new Set(imports.filter(({ to }) => to === name).map(({ from }) => folderOf(from)));

t.test('every folder has a place in the order', async (t) => {
  t.strictSame([...new Set(imports.map(({ from }) => folderOf(from)))].sort(), [...LAYERS].sort());
});

t.test('imports point down', async (t) => {
  const depthOf = (path) => LAYERS.indexOf(folderOf(path));
  t.strictSame(
    imports.filter(({ from, to, isOurs }) => isOurs && depthOf(to) < depthOf(from)),
    [],
  );
});

t.test("only the stacks, their tools and the readers of a repo's checks know one language from another", async (t) => {
  const knowsLanguages = (path) => /(^|\/)(stacks|tools|package-script|generator\/checks)\//.test(path);
  const language = /\/(stacks|tools)\/(go|ios|javascript|python|ruby|rust)\b/;
  t.strictSame(
    imports.filter(({ from, to }) => language.test(to) && !knowsLanguages(from)),
    [],
  );
});

t.test('only process/ spawns', async (t) => {
  t.strictSame([...importersOf('node:child_process')], ['observer', 'process']);
});

t.test('no import of code leads back to its own file', async (t) => {
  const { cycleThrough } = loadSource('runtime/config/dependency-order.ts');
  const edges = new Map(files.map((from) => [from, []]));
  for (const from of files) {
    // A type is erased, and `import()` loads a later part of the runtime.
    for (const [, name] of textOf(from).matchAll(/^(?:import|export) (?!type )[^;]*? from '(\.[^']+)\.js'/gm)) {
      edges.get(from).push(`${posix.join(posix.dirname(from), name)}.ts`);
    }
  }
  t.ok([...edges.values()].flat().length > 500);
  t.equal(cycleThrough(files, edges), undefined);
});

t.test('only state/disk.ts reads the disk by path, so a replay knows all that an answer rests on', async (t) => {
  const WRITES = /^(?:append|chmod|cp|copy|f?truncate|fsync|mkdir|rename|rm|symlink|unlink|utimes|write)\w*Sync$/;
  const ON_DESCRIPTORS = ['closeSync', 'fstatSync', 'readSync', 'constants'];
  const readers = files
    .filter((path) => path.startsWith('runtime/') && path !== 'runtime/state/disk.ts')
    .flatMap((path) =>
      [...textOf(path).matchAll(/import (?!type )([^;]*?) from '(?:node:)?fs(?:\/promises)?'|import\('(?:node:)?fs/g)]
        .flatMap(([whole, names = whole]) => names.match(/(?<!type )\b\w+\b/g))
        .filter((name) => name !== 'type' && !WRITES.test(name) && !ON_DESCRIPTORS.includes(name))
        .map((name) => `${path.slice('runtime/'.length)} ${name}`),
    );
  // These open a file to append to it, or come after the trace has ended.
  t.strictSame(readers.sort(), [
    'policy/journal.ts openSync',
    'run/lock.ts accessSync',
    'run/log.ts openSync',
    'watch/folder-watch.ts watch',
  ]);
});
