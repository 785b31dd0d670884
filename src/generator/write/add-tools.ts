import { join } from 'node:path';
import { ROOT } from '../../runtime/model/paths.js';
import { shellQuote } from '../../runtime/model/shell-quote.js';
import { UserError } from '../../runtime/model/user-error.js';
import { capture } from '../../runtime/process/capture.js';
import { findProgram } from '../../runtime/process/find-program.js';
import type { Addition } from '../stacks/detector.js';

const EXCERPT_LINES = 15;

/** As one would type it at the repo's top. */
export function commandLine({ cwd, argv }: Addition): string {
  const command = argv.map(shellQuote).join(' ');
  return cwd === ROOT ? command : `(cd ${shellQuote(cwd.replace(/^-/, './-'))} && ${command})`;
}

/** Asked before anything is written, so that a missing package manager leaves the repo as it was. */
export function requirePrograms(root: string, additions: Addition[]): void {
  for (const addition of additions) {
    const [program = ''] = addition.argv;
    if (program.includes('/') || findProgram(program, join(root, addition.cwd))) continue;
    throw new UserError(
      `${program} is not on PATH, and is needed to add tools, so nothing was written. ` +
        'Install it, or run this again with --no-install or --no-new-tools',
    );
  }
}

export async function addTools(root: string, additions: Addition[], announce: (line: string) => void): Promise<void> {
  for (const [index, addition] of additions.entries()) {
    announce(`Running ${commandLine(addition)}`);
    const { code, stdout, stderr } = await capture(addition.argv, { cwd: join(root, addition.cwd) });
    if (code === 0) continue;
    const excerpt = `${stdout}\n${stderr}`.split('\n').filter(Boolean).slice(-EXCERPT_LINES);
    const message = [
      `could not add tools: ${commandLine(addition)} exited ${code}`,
      ...excerpt.map((line) => `  ${line}`),
      'The scripts are written. Fix that, then run this again, or run:',
      ...additions.slice(index).map((left) => `  ${commandLine(left)}`),
    ];
    throw new UserError(message.join('\n'), 1);
  }
}
