import { shellQuote } from '../../runtime/model/shell-quote.js';
import { unlessBroken } from '../../runtime/model/user-error.js';
import type { RepoFiles } from '../../runtime/stacks/stack.js';
import { configIn, settingOf } from '../stacks/python/app.js';
import type { Call } from './call.js';
import type { OwnCheck } from './own-check.js';

/** The tools that walk into `.venv`: the setting that keeps them out, what to add to it, and its default. */
const WALKS_VENV: Record<string, [setting: string, pattern: string, usual?: string]> = {
  bandit: ['exclude', '*/.venv/*', '.tox,.eggs'],
  flake8: ['extend-exclude', '.venv'],
  pycodestyle: ['exclude', '.venv', '.tox'],
  pylint: ['ignore', '.venv'],
  vulture: ['exclude', '*/.venv/*'],
};

/** The tool keeps only the last list that it is given, so ours has to repeat the repo's. */
function ownList({ tool, args, cwd }: OwnCheck, setting: string, files: RepoFiles): string[] {
  const option = tool === 'bandit' ? '-x|--exclude' : `--${setting}`;
  const typed = new RegExp(`(?:^|\0)(?:${option})[=\0]([^\0]+)`).exec(args.join('\0'))?.[1];
  const config = unlessBroken(() => configIn(cwd, tool, files));
  const list = typed ?? settingOf(config, setting) ?? settingOf(config, `main.${setting}`) ?? '';
  return list.replace(/#.*/g, '').match(/[^\s,]+/g) ?? [];
}

/** What a tool needs to give the verdict here that it gives where the repo runs it. */
export function optionsFor(check: OwnCheck, files: RepoFiles): string[] {
  const { tool, args } = check;
  // A hook's globs may be wider than Biome's, and it fails when it is handed no file that it reads.
  if (tool.startsWith('biome ') && args.includes('{files}'))
    return ['--no-errors-on-unmatched'].filter((option) => !args.includes(option));
  // CI runs the benchmarks along with the tests. The last such flag counts.
  if (tool === 'go test' && args.some((arg) => /^-bench(?:=|$)/.test(arg))) return ['-bench=^$'];
  // CI installs outside the checkout, and we install into .venv.
  const [setting, pattern, usual] = WALKS_VENV[tool] ?? [];
  const walksAll =
    args.some((arg) => /^\.\/?$/.test(arg)) || (tool === 'flake8' && args.every((arg) => arg.startsWith('-')));
  if (!setting || !walksAll) return [];
  const own = ownList(check, setting, files);
  return [`--${setting}`, [...(own.length > 0 ? own : [usual ?? []].flat()), pattern].join()];
}

/** The command of the gate that runs a call. A task is run as it stands. */
export function gateCommand(call: Call, files: RepoFiles): string {
  const options = 'check' in call && call.check ? optionsFor(call.check, files) : [];
  return [call.text, ...options.map(shellQuote)].join(' ');
}
