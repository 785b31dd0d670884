import { inDir, parentOf } from '../../../runtime/model/paths.js';
import type { StepName } from '../../../runtime/model/traits.js';
import { goFinder } from '../../../runtime/stacks/finders/go.js';
import { goWorkspace } from '../../../runtime/stacks/go.js';
import { goBuild, goTest, goVet } from '../../../runtime/tools/go/go.js';
import { gofmt } from '../../../runtime/tools/go/gofmt.js';
import type { OwnCheck } from '../../checks/own-check.js';
import { AppChecks, argumentsOf, best, noTool, onChangedFiles } from '../app-checks.js';
import type { DetectionContext, Detector, FileCommand, Setup } from '../detector.js';
import { type Invocation, InvocationReader } from '../invocations.js';
import { excluding, leftOut } from '../left-out.js';
import { commandFor, type GoCall, type GoCommand, goCall, hasFlagsOf, isMatchedBy } from './calls.js';

const NOT_OURS = /(?:^|\/)testdata\/|^vendor\//;
const PLAIN: GoCommand = { flags: [], variables: [], packages: ['./...'] };
const COMES_WITH_GO = 'it comes with Go';
const VERBS = { lint: 'vet', build: 'build', test: 'test' };

type PackageStep = keyof typeof VERBS;

interface GoValues {
  nested: string[];
  inWorkspace: boolean;
  format: FileCommand[];
  /** In these, `packages` is empty where the step is for all of them. */
  lint: (GoCommand & { onlyChanged: boolean }) | undefined;
  build: GoCommand;
  test: GoCommand;
}

/** How much of the module's tests a call runs: files that its tags bring in count most, and then the race detector. */
function reachOf({ flags }: GoCall, constraints: string[]): number {
  const tags = flags.flatMap((flag) => /^-tags=(.*)/.exec(flag)?.[1]?.match(/\w+/g) ?? []);
  const count = (sign: string): number =>
    constraints.filter((line) => tags.some((tag) => new RegExp(`[ (|&]${sign}${tag}\\b`).test(line))).length;
  const narrows = flags.some((flag) => /^-(?:short|skip)/.test(flag));
  return (
    4 * Math.sign(count('') - count('!')) + Number(flags.includes('-race')) - 2 * Number(narrows) - flags.length / 100
  );
}

function formatCall(check: OwnCheck, reader: InvocationReader): Invocation | undefined {
  const words =
    argumentsOf(check, 'gofmt') ?? argumentsOf(check, 'go fmt')?.map((word) => word.replace(/\/\.\.\.$/, ''));
  // None of these flags takes a value.
  const paths = words?.filter((word) => !/^-[delsw]$/.test(word));
  const call = paths && reader.read(check, 'gofmt', paths);
  return call?.options.length === 0 ? { ...call, options: words?.includes('-s') ? [['-s']] : [] } : undefined;
}

function setUp(dir: string, context: DetectionContext): Setup<GoValues> {
  const { files } = context;
  const checks = new AppChecks(dir, context, /\.go$/);
  const paths = context.filesOf(dir);
  const sources = paths.filter((path) => path.endsWith('.go') && !NOT_OURS.test(path));
  const folders = [...new Set(sources.map(parentOf))];
  const defaults = checks.defaultScope();

  const reader = new InvocationReader(dir, context);
  const formatCalls = checks.all.flatMap((check) => formatCall(check, reader) ?? []);
  const isFormatted = (path: string): boolean =>
    formatCalls.length === 0 || formatCalls.some(({ covers }) => covers(path));
  const simplifies = formatCalls.some(({ options }) => options.length > 0);
  const format: FileCommand = {
    patterns: ['*.go', '!vendor', '!testdata', '!*/testdata', ...leftOut(sources, isFormatted).map(excluding)],
    argv: ['gofmt', '-w', ...(simplifies ? ['-s'] : [])],
    onlyChanged: defaults !== 'all files' && formatCalls.every(({ onlyChanged }) => onlyChanged),
  };
  const formats = formatCalls.length > 0 || defaults !== 'nothing';

  const constraints = (): string[] =>
    sources.flatMap(
      (path) => (path.endsWith('_test.go') && files.text(inDir(dir, path))?.match(/^\/\/go:build .*/m)) || [],
    );
  const own = (step: PackageStep): (GoCommand & { why: string }) | undefined => {
    const calls = checks.all.flatMap((check) => goCall(check, VERBS[step], dir, files) ?? []);
    const lines = calls.length > 1 ? constraints() : [];
    const chosen = best(calls, (call) => reachOf(call, lines));
    return chosen && { ...commandFor(chosen, calls, dir), why: `${chosen.check.source} runs it` };
  };
  const test = own('test') ?? { ...PLAIN, why: COMES_WITH_GO };
  // A package may compile only under the tags that its tests get.
  const tags = test.flags.filter((flag) => flag.startsWith('-tags='));
  const steps = {
    lint: own('lint') ?? (defaults === 'nothing' ? undefined : { ...PLAIN, why: COMES_WITH_GO }),
    build: own('build') ?? { ...PLAIN, flags: tags, packages: test.packages, why: COMES_WITH_GO },
    test,
  };
  const written = (command: GoCommand): GoCommand =>
    folders.every((folder) => isMatchedBy(folder, command.packages)) ? { ...command, packages: [] } : command;

  const stepFor = (check: OwnCheck): StepName | undefined => {
    const call = formatCall(check, reader);
    if (call) return formats && sources.filter(call.covers).every(isFormatted) ? 'format' : undefined;
    return (Object.keys(VERBS) as PackageStep[]).find((step) => {
      const [command, asked] = [steps[step], goCall(check, VERBS[step], dir, files)];
      if (!command || !asked || !hasFlagsOf(command, asked)) return false;
      return folders.every((folder) => !isMatchedBy(folder, asked.packages) || isMatchedBy(folder, command.packages));
    });
  };
  const golangci = paths.find((path) => path.startsWith('.golangci.'));
  const needsGate = golangci && !checks.all.some(({ tool }) => tool === 'golangci-lint run');
  const vetsChanges = defaults === 'changed files';
  const formatWhy = formatCalls[0] ? `${formatCalls[0].check.source} runs it` : COMES_WITH_GO;
  return {
    choices: [
      formats
        ? { step: 'format', tool: gofmt.name, why: onChangedFiles(formatWhy, format.onlyChanged) }
        : noTool('format'),
      steps.lint
        ? { step: 'lint', tool: goVet.name, why: onChangedFiles(steps.lint.why, vetsChanges) }
        : noTool('lint'),
      { step: 'build', tool: goBuild.name, why: steps.build.why },
      { step: 'test', tool: goTest.name, why: test.why },
    ],
    values: {
      nested: context.nestedIn(dir),
      inWorkspace: goWorkspace(dir, files) !== undefined,
      format: formats ? [format] : [],
      lint: steps.lint && { ...written(steps.lint), onlyChanged: vetsChanges },
      build: written(steps.build),
      test: written(test),
    },
    library: ['go.sh', 'packages.sh', 'go-reads.awk'],
    manualGates: needsGate ? [{ name: 'golangci-lint', run: 'golangci-lint run', why: `the app has ${golangci}` }] : [],
    stepFor,
  };
}

export const go: Detector = { ...goFinder, setUp };
