import { posix } from 'node:path';
import { inDir, nameOf, parentOf } from '../../../runtime/model/paths.js';
import { withoutSwiftComments, workspaceHolding, xcodeProjectsIn } from '../../../runtime/stacks/ios.js';
import { captures } from '../../../runtime/stacks/manifest-values.js';
import type { DetectionContext } from '../detector.js';

const NATIVE_TARGET =
  /isa = PBXNativeTarget;[\s\S]*?\bname = "?(.+?)"?;[\s\S]*?productType = "com\.apple\.product-type\.(.+?)"/g;
/** By `SDKROOT`, in the order of preference for a project that has several. A Mac needs no simulator. */
const PLATFORMS = {
  iphoneos: { platform: 'iOS', device: 'iPhone' },
  macosx: { platform: 'macOS', device: undefined },
  appletvos: { platform: 'tvOS', device: 'Apple TV' },
  watchos: { platform: 'watchOS', device: 'Apple Watch' },
  xros: { platform: 'visionOS', device: 'Apple Vision' },
};

/** How to call xcodebuild for an app. */
export interface XcodeBuild {
  /** The arguments that name the workspace or project, and the scheme. */
  selection: string[];
  scheme: string;
  platform: string;
  /** What the names of its simulators start with. */
  device: string | undefined;
  hasUnitTests: boolean;
  uiTests: string[];
}

function targetsOf(pbxproj: string, type: string): string[] {
  return [...pbxproj.matchAll(NATIVE_TARGET)].filter((match) => match[2] === type).map((match) => match[1] ?? '');
}

function chooseScheme(
  project: string,
  container: string,
  apps: string[],
  context: DetectionContext,
): { scheme: string; schemeText?: string } {
  const shared = [project, container].flatMap((home) =>
    context
      .filesOf(parentOf(home))
      .map((path) => inDir(parentOf(home), path))
      .filter((path) => parentOf(path) === `${home}/xcshareddata/xcschemes` && path.endsWith('.xcscheme')),
  );
  const nameOfScheme = (path: string): string => posix.basename(path, '.xcscheme');
  const projectName = posix.basename(project, '.xcodeproj');
  const builds = (path: string): boolean =>
    apps.some((app) => context.files.text(path)?.includes(`BlueprintName = "${app}"`));
  const path =
    [projectName, ...apps].flatMap((name) => shared.filter((at) => nameOfScheme(at) === name))[0] ??
    shared.find(builds) ??
    (apps.length === 0 ? shared[0] : undefined);
  // With no shared scheme, Xcode makes one for each target.
  return path
    ? { scheme: nameOfScheme(path), schemeText: context.files.text(path) }
    : { scheme: apps[0] ?? projectName };
}

function buildOfProject(project: string, context: DetectionContext): XcodeBuild {
  const { files } = context;
  const dir = parentOf(project);
  const pbxproj = files.text(`${project}/project.pbxproj`) ?? '';
  // CocoaPods writes its workspace at the first install, and many repos ignore it.
  const podsWorkspace = files.has(inDir(dir, 'Podfile')) ? project.replace(/xcodeproj$/, 'xcworkspace') : undefined;
  const workspace = workspaceHolding(project, files)?.path ?? podsWorkspace;
  const { scheme, schemeText } = chooseScheme(
    project,
    workspace ?? project,
    targetsOf(pbxproj, 'application'),
    context,
  );
  const runs = (target: string): boolean =>
    schemeText === undefined || schemeText.includes('<TestPlanReference') || schemeText.includes(`"${target}"`);
  const sdks = captures(pbxproj, /\bSDKROOT = "?(\w+)/g);
  return {
    selection: [
      workspace ? '-workspace' : '-project',
      posix.relative(`/${dir}`, `/${workspace ?? project}`),
      '-scheme',
      scheme,
    ],
    scheme,
    ...(Object.entries(PLATFORMS).find(([sdk]) => sdks.includes(sdk))?.[1] ?? PLATFORMS.iphoneos),
    hasUnitTests: targetsOf(pbxproj, 'bundle.unit-test').some(runs),
    uiTests: targetsOf(pbxproj, 'bundle.ui-testing').filter(runs),
  };
}

/** `swift build` targets the machine that it runs on, where there is no UIKit. */
function buildOfUIKitPackage(dir: string, manifest: string, context: DetectionContext): XcodeBuild | undefined {
  const needsUIKit = context
    .filesOf(dir)
    .filter((path) => path.startsWith('Sources/') && path.endsWith('.swift'))
    .some((path) => /^import UIKit\b/m.test(context.files.text(inDir(dir, path))?.split(/^#if\b/m)[0] ?? ''));
  if (!needsUIKit) return undefined;
  const name = /\bname:\s*"([^"]+)"/.exec(manifest)?.[1] ?? nameOf(dir);
  const products = captures(manifest, /\.(?:library|executable)\s*\(\s*name:\s*"([^"]+)"/g);
  const scheme = products.length > 1 ? `${name}-Package` : name;
  const hasUnitTests = manifest.includes('.testTarget');
  return { selection: ['-scheme', scheme], scheme, ...PLATFORMS.iphoneos, hasUnitTests, uiTests: [] };
}

/** Undefined for a package that `swift build` can handle, even where a project for the same library lies beside it. */
export function xcodeBuildOf(dir: string, context: DetectionContext): XcodeBuild | undefined {
  const projects = xcodeProjectsIn(dir, context.files);
  const makesApp = (project: string): boolean =>
    targetsOf(context.files.text(`${project}/project.pbxproj`) ?? '', 'application').length > 0;
  const manifest = context.files.text(inDir(dir, 'Package.swift'));
  const project = projects.find(makesApp) ?? (manifest === undefined ? projects[0] : undefined);
  if (project) return buildOfProject(project, context);
  return buildOfUIKitPackage(dir, withoutSwiftComments(manifest ?? ''), context);
}
