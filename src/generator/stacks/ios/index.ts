import { posix } from 'node:path';
import { LIB_DIR } from '../../../runtime/model/layout.js';
import { inDir, parentOf } from '../../../runtime/model/paths.js';
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { iosFinder } from '../../../runtime/stacks/finders/ios.js';
import { ios as stack } from '../../../runtime/stacks/ios.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import { barFor } from '../../detect/coverage-bar.js';
import type { DetectionContext, Detector, Setup } from '../detector.js';
import { chooseStyleTools, type StyleValues } from './style-tools.js';
import { type XcodeBuild, xcodeBuildOf } from './xcode.js';

const CROSS_PLATFORM = /react[-_]native|\bexpo\b|flutter|capacitor|cordova/i;

interface IosValues extends StyleValues {
  nested: string[];
  xcode: XcodeBuild | undefined;
  isShell: boolean;
  /** What installs its pods. */
  pod: 'bundle' | 'pod' | undefined;
}

/** The Xcode side of a React Native, Flutter or Capacitor app. It builds only after that framework's own set-up. */
function isNativeShell(dir: string, files: RepoFiles): boolean {
  const isFlutter = files.has(inDir(parentOf(dir), 'pubspec.yaml'));
  return isFlutter || CROSS_PLATFORM.test(files.text(inDir(dir, 'Podfile'))?.replace(/#.*/g, '') ?? '');
}

function gateCommand(xcode: XcodeBuild, action: string[]): string {
  return ['xcodebuild', ...action, ...xcode.selection].map(shellQuote).join(' ');
}

function uiTestCommand(dir: string, xcode: XcodeBuild): string {
  const command = gateCommand(xcode, ['test', ...xcode.uiTests.map((target) => `-only-testing:${target}`)]);
  if (!xcode.device) return `${command} -destination platform=macOS`;
  const library = posix.relative(`/${dir}`, `/${LIB_DIR}/ios.sh`);
  return `. ${library} && id=$(find_simulator ${shellQuote(xcode.device)}) && ${command} -destination "id=$id"`;
}

function nativeShellSetup(xcode: XcodeBuild): Omit<Setup, 'values'> {
  const destination = xcode.device ? `generic/platform=${xcode.platform} Simulator` : 'platform=macOS';
  const why = 'the native side of a cross-platform app needs Xcode and its pods';
  return {
    choices: [],
    coverage: { bar: 'off', why: 'its tests do not run on a commit' },
    manualGates: [{ name: 'xcodebuild', run: gateCommand(xcode, ['build', '-destination', destination]), why }],
  };
}

function lineBar(paths: string[]): Setup['coverage'] {
  return barFor(paths.some((path) => stack.isMeasured?.(path)));
}

function xcodeSetup(dir: string, xcode: XcodeBuild, paths: string[]): Omit<Setup, 'values'> {
  const why = `scheme ${xcode.scheme}, on ${xcode.device ? `the ${xcode.platform} simulator` : 'this Mac'}`;
  return {
    choices: [
      { step: 'build', tool: 'xcodebuild', why },
      { step: 'test', tool: 'xcodebuild', why: xcode.hasUnitTests ? why : 'it has no unit tests yet' },
    ],
    coverage: xcode.hasUnitTests ? lineBar(paths) : { bar: 'off', why: 'its scheme has no unit tests' },
    manualGates:
      xcode.uiTests.length > 0 ? [{ name: 'ui-tests', run: uiTestCommand(dir, xcode), why: 'UI tests are slow' }] : [],
    leavesBehind: ['/.build/', 'xcuserdata/'],
  };
}

const PACKAGE_SETUP: Omit<Setup, 'values'> = {
  choices: [
    { step: 'build', tool: 'swift build', why: 'it has a Package.swift' },
    { step: 'test', tool: 'swift test', why: 'it has a Package.swift' },
  ],
  coverage: { bar: 'off', why: 'coverage is measured only in Xcode projects' },
  leavesBehind: ['/.build/'],
};

function setUp(dir: string, context: DetectionContext): Setup<IosValues> {
  const { files } = context;
  const xcode = xcodeBuildOf(dir, context);
  const isShell = xcode !== undefined && isNativeShell(dir, files);
  const style = chooseStyleTools(dir, context, !isShell);
  const build = !xcode
    ? PACKAGE_SETUP
    : isShell
      ? nativeShellSetup(xcode)
      : xcodeSetup(dir, xcode, context.filesOf(dir));
  const hasPods = !isShell && files.has(inDir(dir, 'Podfile'));
  const podsAreBundled = [dir, parentOf(dir)].some((at) => /cocoapods/.test(files.text(inDir(at, 'Gemfile')) ?? ''));
  const pod = hasPods ? (podsAreBundled ? 'bundle' : 'pod') : undefined;
  const podsAreCommitted = files.named('Manifest.lock').includes(inDir(dir, 'Pods/Manifest.lock'));
  return {
    ...build,
    choices: [...style.choices, ...build.choices],
    configFiles: style.configFiles,
    leavesBehind: [...(build.leavesBehind ?? []), ...(hasPods && !podsAreCommitted ? ['/Pods/'] : [])],
    values: { ...style.values, nested: context.nestedIn(dir), xcode, isShell, pod },
    library: [...(xcode && !isShell ? ['ios.sh'] : []), ...(pod === 'bundle' ? ['ruby.sh'] : [])],
  };
}

export const ios: Detector = { ...iosFinder, setUp };
