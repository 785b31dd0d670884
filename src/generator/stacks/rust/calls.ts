import { posix } from 'node:path';
import { foldersAbove, inDir, isWithin, parentOf } from '../../../runtime/model/paths.js';
import { stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import { CARGO_TOML, cargoManifestIn, cargoRoot } from '../../../runtime/stacks/rust.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import type { OwnCheck } from '../../checks/own-check.js';
import { argumentsOf } from '../app-checks.js';
import { areSame, variablesOf } from '../check-variables.js';

export type Verb = 'fmt' | 'clippy' | 'check' | 'build' | 'test';

const VERBS: Verb[] = ['fmt', 'clippy', 'check', 'build', 'test'];
const TAKES_A_VALUE =
  /^(?:-[pFjZEP]|--(?:package|exclude|features|manifest-path|target|target-dir|profile|cargo-profile|jobs|color|message-format|config|test|bin|bench|example|test-threads|retries|partition|filterset))$/;
const INCIDENTAL =
  /^(?:-[qvj]+|--(?:verbose|quiet|jobs|color|message-format|locked|frozen|offline|no-fail-fast|keep-going|target-dir|timings|check|nocapture|no-capture|show-output))(?:=|$)/;
const TARGETS = /^--(?:lib|bins|tests|examples|benches|doc|all-targets)$/;
/** What makes a call other than a plain check of this machine's build. */
const SPECIAL = /^(?:-[ZE]|--(?:target|fix|no-run|test|bin|bench|example|partition|filterset))(?:=|$)|^[^-]|\$/;
const COMPILER_VARIABLES = /^(?:RUST|CARGO_|CLIPPY)/;
const ALL_TARGETS = ['--lib', '--bins', '--tests', '--examples', '--benches'];

/** What a step, or one of the repo's checks, asks of Cargo. */
export interface CargoCommand {
  verb: Verb;
  /** Such as `+nightly`. */
  toolchain: string[];
  /** `--workspace` with any `--exclude`, or nothing for the default members. */
  members: string[];
  features: string[];
  targets: string[];
  /** Whatever else bears on the verdict, such as `--release`. */
  options: string[];
  /** What follows `--`. */
  rest: string[];
  variables: string[];
}

export interface CargoCall extends CargoCommand {
  check: OwnCheck;
  /** The packages that it is narrowed to, by `-p` or by running in a member's folder. */
  packages: string[];
}

function withValues(words: string[]): string[] {
  const queue = [...words];
  const joined: string[] = [];
  while (queue.length > 0) {
    const word = queue.shift() ?? '';
    joined.push(TAKES_A_VALUE.test(word) ? `${word}=${queue.shift() ?? ''}` : word);
  }
  return joined;
}

/** The folder of the manifest that Cargo would start from. */
function startOf(cwd: string, manifest: string | undefined, files: RepoFiles): string | undefined {
  if (manifest) return parentOf(posix.join(cwd, manifest));
  return [cwd, ...foldersAbove(cwd)].find((folder) => files.has(inDir(folder, CARGO_TOML)));
}

/** A job that runs on several toolchains is one check, except that each rustfmt has a style of its own. */
function toolchainOf({ words, env }: OwnCheck, verb: Verb): string[] {
  const typed = words.filter((word, index) => /^\+(?!stable$)/.test(word) && words[index - 1] === 'cargo');
  const ofJob = verb === 'fmt' ? /^nightly[\d-]*$/.exec(env.RUSTUP_TOOLCHAIN ?? '') : null;
  return typed.length === 0 && ofJob ? [`+${ofJob[0]}`] : typed;
}

/** Undefined when the check is no call on the workspace in `dir`, or one that a step cannot make. */
export function cargoCall(check: OwnCheck, dir: string, files: RepoFiles): CargoCall | undefined {
  const nextest = argumentsOf(check, 'cargo nextest run');
  const verb = nextest ? 'test' : VERBS.find((name) => argumentsOf(check, `cargo ${name}`));
  if (!verb) return;
  const words = (nextest ?? argumentsOf(check, `cargo ${verb}`) ?? []).filter(Boolean);
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  let options = withValues(words.slice(0, end)).filter((word) => !INCIDENTAL.test(word));
  const take = (pattern: RegExp): string[] => {
    const taken = options.filter((word) => pattern.test(word));
    options = options.filter((word) => !pattern.test(word));
    return taken;
  };
  const valuesOf = (pattern: RegExp): string[] => take(pattern).map((word) => word.replace(pattern, ''));

  const start = startOf(check.cwd, valuesOf(/^--manifest-path=/)[0], files);
  if (!start || !isWithin(start, dir) || cargoRoot(start, files) !== dir) return;
  const isEveryMember = take(/^--(?:workspace|all)$/).length > 0;
  const excluded = valuesOf(/^--exclude=/).flatMap((name) => ['--exclude', name]);
  const named = valuesOf(/^(?:-p|--package)=/);
  const home = start === dir ? [] : stringsAt(cargoManifestIn(start, files), 'package.name');
  const listed = valuesOf(/^(?:-F|--features)=/).flatMap((list) => list.match(/[^\s,]+/g) ?? []);
  const features = [
    ...take(/^--(?:all|no-default)-features$/).sort(),
    ...(listed.length > 0 ? ['--features', listed.sort().join()] : []),
  ];
  const targets = take(TARGETS);
  // Its profiles are its own, and it runs no examples from the documentation.
  if (nextest) take(/^(?:-P|--profile|--retries|--no-tests)=/);
  const rest = [...(nextest ? take(/^--test-threads=/) : []), ...withValues(words.slice(end + 1))]
    .filter((word) => !INCIDENTAL.test(word))
    .flatMap((word) => /^(-[ADW])(.+)/.exec(word)?.slice(1) ?? word);
  const isUnknown = [...features, ...rest, ...excluded].some((word) => word.includes('$'));
  const isFiltered =
    verb === 'test' && rest.some((word, index) => /^[^-]|^--ignored$/.test(word) && rest[index - 1] !== '--skip');
  if (isUnknown || isFiltered || options.some((word) => SPECIAL.test(word))) return;
  const isWorkspace = valueAt(cargoManifestIn(dir, files), 'workspace') !== undefined;
  return {
    check,
    verb,
    toolchain: toolchainOf(check, verb),
    members: isEveryMember && isWorkspace ? ['--workspace', ...excluded] : [],
    packages: isEveryMember || !isWorkspace ? [] : named.length > 0 ? named : home,
    features,
    targets: nextest && targets.length === 0 ? ['--tests'] : targets,
    options: options.map((word) => word.replace(/^--cargo-profile/, '--profile')),
    rest,
    variables: verb === 'fmt' ? [] : variablesOf(check, verb === 'test' ? undefined : COMPILER_VARIABLES),
  };
}

/** The kinds of target that a command takes in. */
export function targetsOf({ verb, targets }: CargoCommand): string[] {
  const usual = verb === 'test' ? ['--tests', '--doc'] : ['--lib', '--bins'];
  const asked = (targets.length > 0 ? targets : usual).flatMap((kind) =>
    kind === '--all-targets' ? ALL_TARGETS : kind,
  );
  return [...new Set([...asked, ...(asked.includes('--tests') ? ['--lib', '--bins'] : [])])];
}

/** Whether whatever fails `call` fails `command` too. */
export function standsFor(command: CargoCommand, call: CargoCall): boolean {
  const compiles = call.verb === 'check' && (command.verb === 'build' || command.verb === 'clippy');
  const [first, ...excluded] = command.members;
  const hasMembers =
    call.verb === 'fmt' ||
    (call.packages.length > 0
      ? first !== undefined && !call.packages.some((name) => excluded.includes(name))
      : areSame(command.members, call.members) || areSame(command.members, ['--workspace']));
  return (
    (compiles || (command.verb === call.verb && areSame(command.rest, call.rest))) &&
    hasMembers &&
    targetsOf(call).every((kind) => targetsOf(command).includes(kind)) &&
    (['toolchain', 'features', 'options', 'variables'] as const).every((part) => areSame(command[part], call[part]))
  );
}

export function argvOf({ verb, toolchain, members, features, targets, options, rest }: CargoCommand): string[] {
  const selection = verb === 'fmt' ? [] : [...members, ...targets, ...features];
  return ['cargo', ...toolchain, verb, ...selection, ...options, ...(rest.length > 0 ? ['--', ...rest] : [])];
}
