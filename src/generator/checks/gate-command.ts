import { shellQuote } from '../../runtime/model/shell-quote.js';
import type { Call } from './call.js';
import type { OwnCheck } from './own-check.js';

/** What a tool needs to give the verdict here that it gives where the repo runs it. */
function optionsFor({ tool, args }: OwnCheck): string[] {
  // A hook's globs may be wider than Biome's, and it fails when it is handed no file that it reads.
  if (tool.startsWith('biome ') && args.includes('{files}'))
    return ['--no-errors-on-unmatched'].filter((option) => !args.includes(option));
  if (tool !== 'bandit' || !args.includes('.')) return [];
  // CI installs outside the checkout, and we install into .venv. Bandit keeps only its last list of exclusions.
  const own = /(?:^|\0)(?:-x|--exclude)[=\0]([^\0]+)/.exec(args.join('\0'))?.[1] ?? '.tox,.eggs';
  return ['--exclude', `${own},*/.venv/*`];
}

/** The command of the gate that runs a call. A task is run as it stands. */
export function gateCommand(call: Call): string {
  const options = 'check' in call && call.check ? optionsFor(call.check) : [];
  return [call.text, ...options.map(shellQuote)].join(' ');
}
