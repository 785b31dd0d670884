import { posix } from 'node:path';
import { inDir, isWithin, ROOT, relativeTo } from '../../../runtime/model/paths.js';
import { GO_MOD } from '../../../runtime/stacks/go.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import type { OwnCheck } from '../../checks/own-check.js';
import { argumentsOf } from '../app-checks.js';
import { areSame, exportable, variablesOf } from '../check-variables.js';

const TAKES_A_VALUE =
  /^-(?:[Cop]|tags|\w+flags|mod|modfile|buildmode|exec|vet|vettool|run|skip|count|cpu|parallel|timeout|shuffle|bench|benchtime|fuzz|fuzztime|list|cover(?:mode|pkg)|\w+profile|outputdir)$/;
const REPORTS =
  /^-(?:[vxoa]|json|cover.*|\w+profile|outputdir|fullpath|failfast|trimpath|benchmem|count=1|mod=readonly)(?:=|$)/;
/** Flags that make a call something other than a plain check of this machine's build. */
const SPECIAL = /^-(?:[cC]|exec|run|bench|fuzz|list|args|vettool|modfile|buildmode|mod=mod)(?:=|$)|\$/;
const BUILD_VARIABLES = /^(?:GO|CGO_)/;

/** One `go test`, `go vet` or `go build`, as it bears on one module. */
export interface GoCall {
  check: OwnCheck;
  /** Those that bear on the verdict, each as one word. */
  flags: string[];
  variables: string[];
  /** Patterns from the module's folder, such as `./...`. */
  packages: string[];
}

/** A package pattern as the module in `dir` would write it. Undefined when it matches nothing there. */
function patternIn(dir: string, cwd: string, word: string, files: RepoFiles): string | undefined {
  const module = /^module\s+"?([^\s"]+)/m.exec(files.text(inDir(dir, GO_MOD)) ?? '')?.[1] ?? '';
  // A list that is worked out as the check runs could hold any package.
  const [, base = '', below] = /^(.*?)(\/?\.\.\.)?$/.exec(/[$`{]/.test(word) ? './...' : word) ?? [];
  const [path, home] = /^\.|^$/.test(base) ? [posix.join(cwd, base, ROOT), dir] : [base, module];
  if (below && isWithin(home, path)) return './...';
  if (!isWithin(path, home)) return;
  return `${path === home ? ROOT : `./${relativeTo(home, path)}`}${below ? '/...' : ''}`;
}

/** Undefined when the check is no such call on the module in `dir`, or one that a step cannot make. */
export function goCall(check: OwnCheck, verb: string, dir: string, files: RepoFiles): GoCall | undefined {
  const words = argumentsOf(check, `go ${verb}`)?.filter(Boolean);
  if (!words || 'GOOS' in check.env || 'GOARCH' in check.env) return;
  const flags: string[] = [];
  const named: string[] = [];
  while (words.length > 0) {
    const word = (words.shift() ?? '').replace(/^--/, '-');
    if (!word.startsWith('-')) named.push(word);
    else flags.push(TAKES_A_VALUE.test(word) ? `${word}=${words.shift() ?? ''}` : word);
  }
  const kept = flags.filter((flag) => !REPORTS.test(flag) && flag !== '-tags=');
  const variables = variablesOf(check, verb === 'test' ? undefined : BUILD_VARIABLES)
    // The step has the flags that such a variable was spread into.
    .filter((one) => !/^(?!GO)\w*(?:TAGS|FLAGS|ARGS)=/.test(one) || BUILD_VARIABLES.test(one));
  const packages = (named.length > 0 ? named : [ROOT]).flatMap((word) => patternIn(dir, check.cwd, word, files) ?? []);
  const isPlain = !kept.some((flag) => SPECIAL.test(flag)) && !named.some((word) => word.endsWith('.go'));
  if (packages.length === 0 || !isPlain) return;
  return { check, flags: kept.sort(), variables, packages };
}

export function isMatchedBy(folder: string, patterns: string[]): boolean {
  return patterns.some((pattern) => {
    const base = posix.normalize(pattern.replace(/\/\.\.\.$/, ''));
    return pattern.endsWith('...') ? isWithin(folder, base) : folder === base;
  });
}

/** What a step runs. */
export type GoCommand = Omit<GoCall, 'check'>;

/** The chosen call, on the packages of every call that it can stand for. */
export function commandFor(chosen: GoCall, calls: GoCall[], dir: string): GoCommand {
  const packages = calls.filter((call) => hasFlagsOf(chosen, call)).flatMap((call) => call.packages);
  return {
    flags: chosen.flags,
    variables: exportable(chosen.variables, chosen.check, dir),
    packages: [...new Set(packages)],
  };
}

/** The race detector only adds failures, and a time limit is not what a check is about. */
export function hasFlagsOf(command: GoCommand, call: GoCall): boolean {
  const decisive = (flags: string[]): string[] => flags.filter((flag) => !/^-(?:race$|timeout=)/.test(flag));
  return (
    areSame(decisive(command.flags), decisive(call.flags)) &&
    areSame(command.variables, call.variables) &&
    (command.flags.includes('-race') || !call.flags.includes('-race'))
  );
}
