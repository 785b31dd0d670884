import { inDir } from '../runtime/model/paths.js';
import { shellQuote } from '../runtime/model/shell-quote.js';
import type { Package } from '../runtime/stacks/javascript-steps/package.js';
import { type Command, throughManager } from '../runtime/stacks/javascript-steps/script-commands.js';
import { PACKAGE_TOOLS } from '../runtime/tools/javascript/index.js';
import { isLocal } from './programs.js';
import type { Request, Run } from './request.js';

const SOURCE_PROGRAMS = PACKAGE_TOOLS.filter(({ kind }) => kind === 'source').map(({ name }) => name);
const WRITES = /\s(?:--write|--fix|-w)\b|\boxfmt\b/;
/** A whole command that only starts another script. */
const SCRIPT_CALL = /(?<=^|[;&|]\s*)(?:npm|pnpm|yarn|bun) run(?: -s| --silent)? ([\w:.-]+)(?=\s*(?:$|[;&|]))/g;
const LAUNCHER = /\b(?:npx|bunx|pnpm exec|pnpm|yarn) (?=(\S+))/g;

function withHooks(name: string, pkg: Package): string[] {
  return [`pre${name}`, name, `post${name}`].filter((script) => script in pkg.scripts);
}

/** A package manager would put its own folder first on PATH, so the text has to do without one. */
function spelledOut(name: string, pkg: Package, callers: string[] = []): string {
  const inline = (call: string, inner: string): string => {
    const text = withHooks(inner, pkg).join() === inner && !callers.includes(inner) && pkg.scripts[inner];
    return text && text !== 'wireit' ? `( ${spelledOut(inner, pkg, [...callers, inner])}\n)` : call;
  };
  return (pkg.scripts[name] ?? '')
    .replace(LAUNCHER, (launcher, next) =>
      SOURCE_PROGRAMS.includes(next) &&
      isLocal(next, pkg) &&
      !(next in pkg.scripts && /^(?:pnpm|yarn) $/.test(launcher))
        ? ''
        : launcher,
    )
    .replace(SCRIPT_CALL, inline);
}

function hasOwnShell({ manager, files, dir, workspaceRoot = dir }: Package): boolean {
  const settings = [dir, workspaceRoot].flatMap((folder) =>
    ['.npmrc', '.yarnrc', 'pnpm-workspace.yaml'].map((name) => files.text(inDir(folder, name))),
  );
  return manager.isBerry || /script-?shell|shell-?emulator/i.test(settings.join());
}

function runOf(name: string, pkg: Package): Run {
  const text = spelledOut(name, pkg);
  const guards = SOURCE_PROGRAMS.filter((program) => isLocal(program, pkg) && text.split(/[^\w-]/).includes(program));
  const command = throughManager(pkg, name);
  if (guards.length === 0 || !WRITES.test(text)) return { command, words: command.words };
  const shell = pkg.manager.name === 'bun' ? '"$(command -v bash || echo sh)"' : 'sh';
  return { command: { ...command, from: name }, words: [shell, '-c', shellQuote(text)], guards };
}

/**
 * A script that takes a shell to read, and that has a formatter in it. The script runs among the real files, since it
 * may do anything, and only the formatter works on copies. Undefined for any other command.
 */
export function guardedScript({ script, words, measure }: Command, { app, plan, flags }: Request): Run[] | undefined {
  const pkg = plan.runsIn ?? app;
  const hasArguments = flags.length > 0 || words.length > 3;
  if (!script || measure || hasArguments || hasOwnShell(pkg)) return undefined;
  const runs = withHooks(script, pkg).map((name) => runOf(name, pkg));
  return runs.some(({ guards }) => guards) ? runs : undefined;
}
