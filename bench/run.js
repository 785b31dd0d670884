import { availableParallelism, cpus } from 'node:os';
import { changedOneFile, cold, oneAppEdited, unchanged } from './against-peers.js';
import { policy, stopHook } from './guards.js';
import { manyTests } from './many-tests.js';
import { run } from './measure.js';
import { footprint, generator, manyGates, ownCi, preCommit, status } from './own-commands.js';
import { realTools } from './real-tools.js';
import { scan } from './scan.js';
import { GO } from './series/go.js';
import { playSeries } from './series/play.js';
import { PYTHON } from './series/python.js';
import { RUST } from './series/rust.js';
import { LARGE, SMALL } from './series/typescript.js';
import { shapes } from './shapes.js';
import { printHeading } from './table.js';

const bySize = (name, sizes, measure) =>
  Object.fromEntries([...sizes].map((size) => [`${name}-${size}`, () => measure(size)]));

const SERIES = {
  'series-small': SMALL,
  'series-large': LARGE,
  'series-python': PYTHON,
  'series-go': GO,
  'series-rust': RUST,
};

const GROUPS = {
  ...bySize('unchanged', 'SML', unchanged),
  ...bySize('edited', 'ML', oneAppEdited),
  cold,
  'own-ci': ownCi,
  changed: changedOneFile,
  ...bySize('pre-commit', 'ML', preCommit),
  'real-tools': realTools,
  ...bySize('stop', 'ML', stopHook),
  ...bySize('policy', 'ML', policy),
  ...bySize('status', 'ML', status),
  gates: manyGates,
  scan,
  generator,
  footprint,
  ...Object.fromEntries(Object.entries(SERIES).map(([name, stack]) => [name, () => playSeries(name, stack)])),
  shapes,
  'many-tests': manyTests,
};

const asked = process.argv.slice(2);
const chosen = Object.keys(GROUPS).filter((name) => asked.length === 0 || asked.some((word) => name.startsWith(word)));
if (chosen.length === 0) {
  console.error(`Usage: npm run bench -- [group]...\nGroups: ${Object.keys(GROUPS).join(', ')}`);
  process.exit(2);
}
const gitVersion = run({ argv: ['git', '--version'] }).output.trim();
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}, ${gitVersion}`);
printHeading('Work', 'Ours, ms', 'Against', 'Theirs, ms', 'Result', 'Goal');
for (const name of chosen) GROUPS[name]();
