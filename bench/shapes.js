import { rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ALL_SKIPPED, edit, greenRepo, ours, repeated } from './fixtures.js';
import { appDir, SIZES } from './make-repo.js';
import { peakMemory, race, run } from './measure.js';
import { printHeading, printRow } from './table.js';

const SHAPES = {
  M: SIZES.M,
  'ten times the apps': { apps: 200, files: 500 },
  'ten times the files': { apps: 20, files: 5000 },
  'one app of 100,000 files': { apps: 1, files: 100_000 },
  'a chain of 50 tiny apps': { apps: 50, files: 2, chain: true },
  'a chain of 500 tiny apps': { apps: 500, files: 2, chain: true },
  'M with 5,000 dirty files': { ...SIZES.M, dirty: 5000 },
  'M with a 1 GB untracked file': { ...SIZES.M, hugeFile: true },
};

export function shapes() {
  printHeading(
    'Shape',
    'Every app runs, ms',
    'Nothing to re-run, ms',
    'The same without a stored answer, ms',
    'Its peak memory, MB',
    '`git status`, ms',
  );
  for (const [name, shape] of Object.entries(SHAPES)) {
    const root = greenRepo(shape.apps === 20 && shape.files === 500 ? 'M' : `${shape.apps}x${shape.files}`, shape);
    edit(root, shape, shape.dirty ?? 0);
    if (shape.hugeFile) {
      writeFileSync(join(root, appDir(0), 'huge'), '');
      truncateSync(join(root, appDir(0), 'huge'), 2 ** 30);
    }
    rmSync(join(root, '.git/snuff'), { recursive: true });
    const all = ours(root, { argv: ['bin/ci', '--all'] });
    const coldTime = run(all).milliseconds;
    const idle = { ...all, expect: ALL_SKIPPED };
    // A variable that was not set before is enough to make the stored answer useless.
    const afresh = {
      ...idle,
      argv: ['bin/ci', '--all', '-j2'],
      before: () => Object.assign(afresh, { env: { [`B${process.hrtime.bigint()}`]: '' } }),
    };
    const times = race(
      [repeated(idle), afresh, { cwd: root, argv: ['git', '--no-optional-locks', 'status', '--porcelain'] }],
      5,
    );
    afresh.before();
    const cells = [coldTime, times[0], times[1], peakMemory(afresh), times[2]];
    printRow(name, ...cells.map((value) => value.toFixed(0)));
  }
}
