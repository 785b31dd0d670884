// Builds the product and shows it at work. Needs Node, npm and git.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT, run, tour } from './tour.js';

try {
  // npm builds the package as it installs.
  if (!existsSync(join(PROJECT, 'node_modules'))) run(['npm', 'ci', '--no-audit', '--no-fund'], { cwd: PROJECT });
  else if (!process.argv.includes('--no-build')) run([process.execPath, 'scripts/build.js'], { cwd: PROJECT });
  tour((title, typed, perform) => {
    console.log(`\n# ${title}\n$ ${typed}`);
    perform();
  });
  console.log('\nThat failure was the point. The temporary copy is removed.');
} catch (error) {
  console.error(`demo: ${error.message}`);
  process.exitCode = 1;
}
