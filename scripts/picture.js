// Draws docs/run.svg from what the demo's runs of bin/ci really print.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT, tour } from './tour.js';

const COLOURS = { 0: '#e6edf3', 1: '#ffffff', 2: '#8b949e', 31: '#ff7b72', 32: '#7ee787', 33: '#e3b341' };
const [LINE_HEIGHT, CHARACTER_WIDTH, MARGIN] = [19, 7.9, 16];
const ESCAPE = '\x1b[';

const lines = [];
tour((title, typed, perform) => {
  const { stdout } = perform({ stdio: 'pipe', env: { FORCE_COLOR: '1' } });
  if (typed.endsWith('bin/ci')) lines.push(`${ESCAPE}2m# ${title}`, `${ESCAPE}1m$ ${typed}`, ...stdout.split('\n'));
});
lines.pop();

const spansOf = (line) => `0m${line}`.split(ESCAPE).map((piece) => /^(\d+)m(.*)/.exec(piece).slice(1));
const asText = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const columns = Math.max(...lines.map((line) => spansOf(line).reduce((sum, [, text]) => sum + text.length, 0)));
const [width, height] = [Math.ceil(columns * CHARACTER_WIDTH) + 2 * MARGIN, lines.length * LINE_HEIGHT + 2 * MARGIN];
const rows = lines.map((line, row) => {
  const spans = spansOf(line).map(([code, text]) => text && `<tspan fill="${COLOURS[code]}">${asText(text)}</tspan>`);
  return `<text x="${MARGIN}" y="${MARGIN + (row + 0.75) * LINE_HEIGHT}" xml:space="preserve">${spans.join('')}</text>`;
});
writeFileSync(
  join(PROJECT, 'docs/run.svg'),
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13">
<title>Three runs of bin/ci: a pass, a skip and a failure</title>
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${rows.join('\n')}
</svg>
`,
);
