import { PHASES } from '../../model/check.js';
import { markedChecksum } from '../../model/marker.js';
import { inDir } from '../../model/paths.js';
import { programOf, unquote } from '../../tools/javascript/shell-words.js';
import { fieldsOf, manifestIn } from '../javascript-workspace.js';
import type { Package } from './package.js';

/** Scripts of the same package that a command starts. */
interface ScriptCalls {
  names: string[];
  args: string[];
}

export const RUNS_MEMBERS =
  /(?:^|[\s(])(?:turbo|nx|lerna|moon|lage|wsrun|ultra)\s|\byarn workspaces?\s|\b(?:npm|pnpm|bun)\s(?:[^&|;]*\s)?(?:-r|--recursive|-F|--filter|-ws?|--workspaces?)(?:[\s=]|$)/;
const OUR_SCRIPT = new RegExp(`^(?:\\.\\.?/)*bin/(?:_root/|_snuff/)?(?:${PHASES.join('|')}|_dispatch|snuff)$`);

export function wireitTask(pkg: Package, name: string): Record<string, unknown> {
  return pkg.scripts[name] === 'wireit' ? fieldsOf(fieldsOf(manifestIn(pkg.dir, pkg.files).wireit)[name]) : {};
}

/** What a wireit task runs first. Those that start with a dot belong to other packages. */
export function wireitDependencies(pkg: Package, name: string): string[] {
  const { dependencies } = wireitTask(pkg, name);
  return Array.isArray(dependencies) ? dependencies.map((entry) => String(fieldsOf(entry).script ?? entry)) : [];
}

/** A pattern with more than stars matches nothing here, which leaves its command to npm-run-all. */
function namesMatching(pkg: Package, pattern: string): string[] {
  const source = pattern.replace(/\*\*|\W/g, (piece) => ({ '**': '.*', '*': '[^:]*' })[piece] ?? `\\${piece}`);
  return Object.keys(pkg.scripts).filter((name) => new RegExp(`^${source}$`).test(name));
}

/** For `pnpm run /^test:/`. An expression that is wrong, or that matches nothing, is left for pnpm to report. */
function namesByExpression(pkg: Package, expression: string): ScriptCalls | undefined {
  try {
    const names = Object.keys(pkg.scripts).filter((name) => new RegExp(expression).test(name));
    return names.length > 0 ? { names, args: [] } : undefined;
  } catch {
    return undefined;
  }
}

export function scriptCallsOf(words: string[], pkg: Package): ScriptCalls | undefined {
  const [program = '', ...rest] = words.filter((word, index) => !(index < 3 && /^(?:-s|--silent)$/.test(word)));
  if (/^(?:run-[sp]|npm-run-all2?)$/.test(program)) {
    const patterns = rest.filter((word) => !word.startsWith('-')).map(unquote);
    const matched = patterns.map((pattern) => (pattern ? namesMatching(pkg, pattern) : []));
    return matched.every((names) => names.length > 0) ? { names: matched.flat(), args: [] } : undefined;
  }
  const saysRun = /^(?:(?:npm|pnpm|yarn|bun) run(?:-script)?|node --run)$/.test(`${program} ${rest[0]}`);
  const isShort = /^(?:npm test$|pnpm |yarn |bun (?!test$|build$))/.test(`${program} ${rest[0]}`);
  const [word = '', ...args] = saysRun ? rest.slice(1) : rest;
  const name = unquote(word);
  const expression = program === 'pnpm' && saysRun && !word.includes('\\') ? /^\/(.+)\/$/.exec(name)?.[1] : undefined;
  if (expression) return args.length > 0 ? undefined : namesByExpression(pkg, expression);
  if (!(saysRun || isShort) || !(name in pkg.scripts)) return undefined;
  if (program === 'npm' && args.length > 0 && args[0] !== '--') return undefined;
  return { names: [name], args: args[0] === '--' ? args.slice(1) : args };
}

/** The members have steps of their own. */
export function runsMembers(command: string, pkg: Package): boolean {
  return pkg.workspaceRoot === pkg.dir && RUNS_MEMBERS.test(command);
}

/** A step that ran this would start itself. */
export function callsOurScript(words: string[], pkg: Package): boolean {
  const program = programOf(words.filter((word) => !/^(?:sh|bash|npx)$/.test(word)));
  if (!OUR_SCRIPT.test(program)) return program === 'snuff';
  const script = pkg.files.text(inDir(pkg.dir, program));
  return script === undefined || markedChecksum(script) !== undefined;
}
