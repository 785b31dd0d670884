import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import t from 'tap';
import { GENERATOR, makeRepo, PROJECT } from '../support/repo.js';
import { loadSource } from '../support/source.js';

const read = (path) => readFileSync(join(PROJECT, path), 'utf8');
const filesIn = (folder, pattern) =>
  readdirSync(join(PROJECT, folder), { recursive: true }).flatMap((name) =>
    pattern.test(name) ? `${folder}/${name}` : [],
  );
const blocksOf = (text, language) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, body]) => body);
const PAGES = ['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', ...filesIn('docs', /\.md$/)];

/** In the guide, a line of `…` stands for any lines, and a time for any time. */
function patternOf(shown) {
  const line = (text) =>
    text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\d+\\\.\ds|\d{4}-[\d-]+ [\d:]{5}/g, '[\\d.s: -]+');
  return new RegExp(`^${shown.map((text) => (text === '…' ? '(?:.*\n)*' : `${line(text)}\n`)).join('')}$`);
}

t.test('the guide prints what it shows', async (t) => {
  const repo = makeRepo(t);
  cpSync(join(PROJECT, 'examples/shop'), repo.root, { recursive: true });
  repo.commit();
  const commands = blocksOf(read('docs/guide.md'), 'console').join('').split(/^\$ /m).slice(1);
  t.ok(commands.length > 5);
  for (const text of commands) {
    const [typed, ...shown] = text.slice(0, -1).split('\n');
    const command = typed.replace('npx create-snuff-bins', '"$0" "$1"');
    const { stdout, stderr } = repo.run('sh', ['-c', command, process.execPath, GENERATOR]);
    // Git sends a hook's output to stderr, where the other commands only report their progress.
    t.match((typed.startsWith('git ') ? stderr : stdout).replace(/^\n/, ''), patternOf(shown), typed);
  }
});

t.test('every link leads to a file and a heading', async (t) => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const isThere = existsSync(join(PROJECT, target)) && (!anchor || anchorsOf(target).includes(anchor));
      return isThere ? [] : `${page}: ${link}`;
    }),
  );
  t.strictSame(broken, []);
});

t.test('each message under troubleshooting is in the source', async (t) => {
  const source = [...filesIn('src', /\.ts$/), ...filesIn('templates/lib', /\.sh$/)].map(read).join();
  const cells = [...read('docs/troubleshooting.md').matchAll(/^\| (`.*?) +\|/gm)].map(([, cell]) => cell);
  const messages = cells.flatMap((cell) => [...cell.matchAll(/`(.*?)`/g)].map(([, text]) => text));
  t.ok(messages.length > 15);
  t.strictSame(
    messages.filter((text) => !source.includes(text)),
    [],
  );
});

t.test('the page on snuff.yaml has every key, and the examples are valid', async (t) => {
  const { manifestSchema, appSchema, gateSchema, readManifest } = loadSource(
    'runtime/config/manifest-schema.ts',
    'runtime/config/read-manifest.ts',
  );
  const keys = [manifestSchema, appSchema, gateSchema].flatMap(({ entries }) => Object.keys(entries));
  t.strictSame(
    keys.filter((key) => !read('docs/snuff-yaml.md').includes(`\`${key}\``)),
    ['$schema'],
  );
  for (const page of PAGES) {
    for (const text of blocksOf(read(page), 'yaml').filter((block) => /^(?:apps|gates):/m.test(block)))
      t.doesNotThrow(() => readManifest('snuff.yaml', text), page);
  }
});
