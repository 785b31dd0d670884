import t from 'tap';
import { loadSource } from '../support/source.js';

// The module finds the package's templates from here, and these tests bring their own.
globalThis.__dirname = '.';
const { compileTemplates } = loadSource('generator/plan/render.ts');

const VALUES = { argv: ['ruff', "it's"], none: undefined, tools: [{ name: 'a' }] };
const render = (source) =>
  compileTemplates(new Map(Object.entries({ main: source, part: '{{#if nmae}}{{/if}}' }))).get('main')(VALUES);

t.equal(render('{{words argv}}{{#if none}}!{{/if}}{{#each tools}} {{name}}{{/each}}'), String.raw`ruff 'it'\''s' a`);
for (const source of ['{{nmae}}', '{{#if nmae}}{{/if}}', '{{words nmae}}', '{{#each tools}}{{> part}}{{/each}}']) {
  t.throws(() => render(source), /"nmae"/, source);
}
t.throws(() => render('{{quote none}}'), /quotes undefined/);
