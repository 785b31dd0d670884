import { foldersAbove, inDir } from '../../runtime/model/paths.js';
import { rustFinder } from '../../runtime/stacks/finders/rust.js';
import { valueAt } from '../../runtime/stacks/manifest-values.js';
import { cargoManifestIn } from '../../runtime/stacks/rust.js';
import type { RepoFiles } from '../../runtime/stacks/stack.js';
import type { DetectionContext, Detector, Setup } from './detector.js';
import { argumentsOf } from './invocations.js';
import { type OwnCommand, ownCommands } from './own-commands.js';

const DENY_WARNINGS = ['--all-targets', '--', '-D', 'warnings'];
const DENY_BUGS = ['--', '-A', 'clippy::all', '-D', 'clippy::correctness'];

interface RustValues {
  format: string[] | undefined;
  lint: string[] | undefined;
  build: string[];
  test: string[];
  isSerial: boolean;
  nested: string[];
  /** Another stack may have tests in the same app. */
  sharesFolder: boolean;
}

interface CargoCall {
  source: string;
  /** Such as `+nightly`. */
  toolchain: string[];
  words: string[];
}

/** The repo's own calls of a subcommand on the whole workspace, with its default target. */
function callsOf(verb: string, commands: OwnCommand[]): CargoCall[] {
  return commands.flatMap((command) => {
    const all = argumentsOf(command, 'cargo') ?? [];
    const toolchain = all.slice(0, 1).filter((word) => word.startsWith('+'));
    const [name, ...words] = all.slice(toolchain.length);
    const isNarrow = words.some((word) => /^(?:-p$|--(?:package|manifest-path|target)(?:=|$)|--fix$)/.test(word));
    return name === verb && !isNarrow ? [{ source: command.source, toolchain, words }] : [];
  });
}

/** The options of a call that match, each with its value. */
function optionsOf(words: string[], valued: RegExp, plain?: RegExp): string[] {
  return words.flatMap((word, index) => {
    const [name = '', value = words[index + 1]] = word.split(/=(.*)/);
    if (valued.test(name)) return value && !value.includes('$') ? [name, value] : [];
    return plain?.test(word) ? [word] : [];
  });
}

/** The file that shows the repo to have checks of its own, when they leave out a tool that comes with Rust. */
function doesWithout(
  tool: 'fmt' | 'clippy',
  dir: string,
  commands: OwnCommand[],
  files: RepoFiles,
): string | undefined {
  const config = tool === 'fmt' ? 'rustfmt.toml' : 'clippy.toml';
  const isConfigured = [dir, ...foldersAbove(dir)].some((folder) =>
    [config, `.${config}`].some((name) => files.has(inDir(folder, name))),
  );
  const isMentioned = commands.some(({ words }) => words.some((word) => word.includes(tool)));
  const [check] = ['test', 'fmt', 'clippy', 'nextest'].flatMap((verb) => callsOf(verb, commands));
  return isConfigured || isMentioned ? undefined : check?.source;
}

function clippyOf(dir: string, commands: OwnCommand[], files: RepoFiles): { options: string[]; why: string } {
  const calls = callsOf('clippy', commands);
  // A call that denies nothing often only feeds a report.
  const call = calls.find(({ words }) => words.some((word) => /^(?:-D|--deny)/.test(word))) ?? calls[0];
  if (call) {
    const joined = call.words.flatMap((word) => /^(-[ADW])(.+)/.exec(word)?.slice(1) ?? word);
    const targets = optionsOf(
      joined,
      /^--features$/,
      /^--(?:all-targets|all-features|tests|examples|benches|no-deps)$/,
    );
    const levels = optionsOf(joined, /^(?:-[ADW]|--(?:allow|deny|warn))$/);
    const deniedAround = /RUSTFLAGS.*(-D|--deny)[ =]?warnings/.test(files.text(call.source) ?? '');
    const all = deniedAround && !levels.includes('warnings') ? ['-D', 'warnings', ...levels] : levels;
    return { options: [...targets, ...(all.length > 0 ? ['--', ...all] : [])], why: `as ${call.source} runs it` };
  }
  const checks = doesWithout('clippy', dir, commands, files);
  // Code that passes the repo's own checks, and has never met Clippy, would not pass its rules of style.
  if (checks) {
    return { options: DENY_BUGS, why: `only its rules for certain bugs, as ${checks} does not run it` };
  }
  return { options: DENY_WARNINGS, why: 'with warnings denied' };
}

function setUp(dir: string, context: DetectionContext): Setup<RustValues> {
  const { files } = context;
  const commands = ownCommands(dir, context);
  const workspace = valueAt(cargoManifestIn(dir, files), 'workspace');
  const [format] = callsOf('fmt', commands);
  const tests = callsOf('test', commands);
  const clippy = clippyOf(dir, commands, files);
  const everyMember = tests.find(({ words }) => words.includes('--workspace') || words.includes('--all'));
  // Members that are not built by default often cannot be built on every machine.
  const keepsDefaults = valueAt(workspace, 'default-members') !== undefined && !everyMember;
  const scope = keepsDefaults ? [] : ['--workspace', ...optionsOf(everyMember?.words ?? [], /^--exclude$/)];
  const features = tests.length > 0 && tests.every(({ words }) => words.includes('--all-features'));
  const isSerial = tests.some(({ words }) => /--test-threads[= ]1\b/.test(words.join(' ')));
  const why = workspace
    ? `on ${keepsDefaults ? 'the default members' : 'every member'} of the workspace`
    : 'it comes with Rust';
  const isUnwanted = (tool: 'fmt' | 'clippy'): boolean =>
    !context.mayAddTools && doesWithout(tool, dir, commands, files) !== undefined;
  const nothing = { tool: 'nothing', why: 'the repo runs no tool for it, and none may be added' };
  return {
    choices: [
      {
        step: 'format',
        tool: 'cargo fmt',
        why: format ? `${format.source} runs it` : 'it comes with Rust',
        ...(isUnwanted('fmt') && nothing),
      },
      { step: 'lint', tool: 'Clippy', why: clippy.why, ...(isUnwanted('clippy') && nothing) },
      { step: 'build', tool: 'cargo build', why },
      { step: 'test', tool: 'cargo test', why },
    ],
    values: {
      format: isUnwanted('fmt') ? undefined : ['cargo', ...(format?.toolchain ?? []), 'fmt'],
      lint: isUnwanted('clippy') ? undefined : ['cargo', 'clippy', ...scope, ...clippy.options],
      build: ['cargo', 'build', ...scope],
      test: ['cargo', 'test', ...scope, ...(features ? ['--all-features'] : [])],
      isSerial,
      nested: context.nestedIn(dir),
      sharesFolder: ['pyproject.toml', 'package.json'].some((name) => files.has(inDir(dir, name))),
    },
    library: ['rust.sh'],
    leavesBehind: ['/target/'],
  };
}

export const rust: Detector = { ...rustFinder, setUp };
