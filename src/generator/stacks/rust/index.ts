import { foldersAbove, inDir, nameOf } from '../../../runtime/model/paths.js';
import type { StepName } from '../../../runtime/model/traits.js';
import { rustFinder } from '../../../runtime/stacks/finders/rust.js';
import { valueAt } from '../../../runtime/stacks/manifest-values.js';
import { CARGO_TOML, cargoManifestIn } from '../../../runtime/stacks/rust.js';
import type { OwnCheck } from '../../checks/own-check.js';
import { AppChecks, best, noTool, onChangedFiles } from '../app-checks.js';
import { exportable } from '../check-variables.js';
import type { DetectionContext, Detector, Setup, ToolChoice } from '../detector.js';
import { argvOf, type CargoCall, type CargoCommand, cargoCall, standsFor, targetsOf, type Verb } from './calls.js';

const COMES_WITH_RUST = 'it comes with Rust';
const STRICT = { targets: ['--all-targets'], rest: ['-D', 'warnings'] };
/** Each finding is one line, and none stops Cargo before the crates that depend on its own. */
const AS_FINDINGS = { targets: ['--all-targets'], options: ['--message-format=short'], rest: ['--cap-lints', 'warn'] };

interface Chosen extends CargoCommand {
  why: string;
  onlyChanged: boolean;
}

interface Written {
  argv: string[];
  variables: string[];
  onlyChanged: boolean;
}

interface RustValues {
  format: Written | undefined;
  lint: Written | undefined;
  build: Written;
  test: Written;
  /** For a repo that tests the examples in its documentation by a call of their own. */
  docTest: string[] | undefined;
  edition: string;
  nested: string[];
  /** Another stack may have tests in the same app. */
  sharesFolder: boolean;
}

/** How much a call takes in. One that denies nothing often only feeds a report, and one on another toolchain may need it. */
function reachOf(call: CargoCall): number {
  const { features, rest, check, members, options } = call;
  const listed = features.includes('--features') ? (features.at(-1)?.split(',').length ?? 0) : 0;
  const featureReach = features.includes('--all-features')
    ? 50
    : listed - 20 * Number(features.includes('--no-default-features'));
  const denies = rest.some((word) => /^(?:-D|--deny)/.test(word));
  const mainTargets = targetsOf(call).includes('--lib');
  const weighty =
    4 * Number(denies) -
    2 * Number('RUSTUP_TOOLCHAIN' in check.env) +
    8 * Number(mainTargets) +
    Number(members.length > 0);
  return 1000 * weighty + 10 * featureReach + targetsOf(call).length - options.length - call.variables.length / 10;
}

/** The edition that most of the app's crates are written in. */
function editionOf(dir: string, context: DetectionContext): string {
  const manifests = context.filesOf(dir).filter((path) => nameOf(path) === CARGO_TOML && !/(^|\/)tests\//.test(path));
  const editions = manifests.flatMap((path) => {
    const text = context.files.text(inDir(dir, path)) ?? '';
    return /^\s*edition\s*=\s*["'](\d+)/m.exec(text)?.[1] ?? [];
  });
  return best(editions, (edition) => editions.filter((other) => other === edition).length) ?? '2015';
}

function setUp(dir: string, context: DetectionContext): Setup<RustValues> {
  const { files } = context;
  const checks = new AppChecks(dir, context, /\.rs$/);
  const workspace = valueAt(cargoManifestIn(dir, files), 'workspace');
  // A nightly rustfmt knows settings that the stable one would pass over, and so undo.
  const nightly = context.inventory.checks.filter(
    ({ tool, words }) => tool === 'cargo fmt' && /^\+/.test(words[1] ?? ''),
  );
  const calls = [...checks.all, ...nightly].flatMap((check) => cargoCall(check, dir, files) ?? []);
  const own = (verb: Verb, among = calls): Chosen | undefined => {
    const call = best(
      among.filter((one) => one.verb === verb && one.packages.length === 0),
      reachOf,
    );
    if (!call) return;
    const variables = exportable(call.variables, call.check, dir);
    return { ...call, variables, why: `as ${call.check.source} runs it`, onlyChanged: false };
  };
  // Members that are not built by default often cannot be built on every machine.
  const keepsDefaults = valueAt(workspace, 'default-members') !== undefined;
  const usual = (verb: Verb, parts: Partial<Chosen> = {}): Chosen => ({
    verb,
    members: keepsDefaults ? [] : ['--workspace'],
    ...{ toolchain: [], features: [], targets: [], options: [], rest: [], variables: [] },
    why: workspace ? `on ${keepsDefaults ? 'the default members' : 'every member'} of the workspace` : COMES_WITH_RUST,
    onlyChanged: false,
    ...parts,
  });

  const configOf = (name: string): string | undefined =>
    [dir, ...foldersAbove(dir)]
      .flatMap((at) => [inDir(at, name), inDir(at, `.${name}`)])
      .find((path) => !checks.hasCi && files.has(path));
  const [formatConfig, lintConfig] = ['rustfmt.toml', 'clippy.toml'].map(configOf);
  const defaults = checks.defaultScope(Boolean(formatConfig ?? lintConfig));
  const unasked = (
    verb: Verb,
    config: string | undefined,
    whole: Partial<Chosen>,
    changed: Partial<Chosen>,
  ): Chosen | undefined => {
    if (config) return usual(verb, { ...whole, why: `${config} configures it` });
    if (defaults === 'nothing') return;
    const onlyChanged = defaults === 'changed files';
    return usual(verb, {
      ...(onlyChanged ? changed : whole),
      onlyChanged,
      why: onChangedFiles(COMES_WITH_RUST, onlyChanged),
    });
  };
  const format = own('fmt') ?? unasked('fmt', formatConfig, {}, {});
  const lint = own('clippy') ?? unasked('clippy', lintConfig, STRICT, AS_FINDINGS);
  const test = own('test') ?? usual('test');
  const sameVariables = calls.filter(({ variables }) => `${variables}` === `${test.variables}`);
  const withDocs = sameVariables.filter((call) => targetsOf(call).includes('--doc'));
  const sameFeatures = withDocs.filter(({ features }) => `${features}` === `${test.features}`);
  const docs = own('test', sameFeatures) ?? own('test', withDocs);
  const docTest = docs && !targetsOf(test).includes('--doc') ? { ...docs, targets: ['--doc'] } : undefined;
  // The tests then find their dependencies compiled.
  const { members, features, options, variables } = test;
  const build = own('build') ?? usual('build', { members, features, options, variables });

  const steps: [StepName, (Chosen | undefined)[]][] = [
    ['format', [format]],
    ['build', [build]],
    ['lint', [lint]],
    ['test', [test, docTest]],
  ];
  const stepFor = (check: OwnCheck): StepName | undefined => {
    const call = cargoCall(check, dir, files);
    const isDone = (commands: (Chosen | undefined)[]): boolean =>
      call !== undefined &&
      targetsOf(call).every((kind) =>
        commands.some((command) => command && standsFor(command, { ...call, targets: [kind] })),
      );
    return steps.find(([, commands]) => isDone(commands))?.[0];
  };
  const choice = (step: ToolChoice['step'], tool: string, command: Chosen | undefined): ToolChoice =>
    command ? { step, tool, why: command.why } : noTool(step);
  const written = (command: Chosen): Written => ({
    argv: argvOf(command),
    variables: command.variables,
    onlyChanged: command.onlyChanged,
  });
  return {
    choices: [
      choice('format', format?.onlyChanged ? 'rustfmt' : 'cargo fmt', format),
      choice('lint', 'Clippy', lint),
      choice('build', 'cargo build', build),
      choice('test', 'cargo test', test),
    ],
    values: {
      format: format && written(format),
      lint: lint && written(lint),
      build: written(build),
      test: written(test),
      docTest: docTest && argvOf(docTest),
      edition: editionOf(dir, context),
      nested: context.nestedIn(dir),
      sharesFolder: ['pyproject.toml', 'package.json'].some((name) => files.has(inDir(dir, name))),
    },
    library: ['rust.sh', 'packages.sh', 'cargo-tree.awk', 'cargo-reads.awk'],
    leavesBehind: ['/target/'],
    stepFor,
  };
}

export const rust: Detector = { ...rustFinder, setUp };
