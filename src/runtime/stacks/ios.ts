import { inDir, isWithin, nameOf, parentOf } from '../model/paths.js';
import { captures, dependencyPaths, pathsFrom } from './manifest-values.js';
import { pathsInRubyManifest } from './ruby.js';
import type { RepoFiles, Stack } from './stack.js';

const PACKAGE_PATH = /\.package\s*\((?:\s*name:\s*"[^"]*",)?\s*path:\s*"([^"]+)"/g;
/** A local package, or a file or folder outside the project's own. */
const PROJECT_PATH = /\b(?:relativePath = "?|path = "?(?=\.\.\/))([^";\n]+)/g;
const SETTINGS = /^(?:Package[.@]|Podfile|\.swift)|\.(?:pbxproj|xc\w+)$/;
const NOT_PRODUCT = /(?:^|\/)(?:\w*Tests?|Pods|Carthage|Preview Content)\/|Tests?\.swift$|(?:^|\/)Package[.@]/;

export function withoutSwiftComments(text: string): string {
  return text.replace(/("(?:\\.|[^"\\\n])*")|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, '$1');
}

/** The `.xcodeproj` folders directly in `dir`. */
export function xcodeProjectsIn(dir: string, files: RepoFiles): string[] {
  return files
    .named('project.pbxproj')
    .map(parentOf)
    .filter((project) => parentOf(project) === dir);
}

/** The `.xcworkspace` that holds a project, with all that it lists. Each project has an inner one, which is no use. */
export function workspaceHolding(project: string, files: RepoFiles): { path: string; members: string[] } | undefined {
  return files
    .named('contents.xcworkspacedata')
    .filter((contents) => !/\.xcodeproj\/|\.swiftpm\//.test(contents))
    .map((contents) => ({
      path: parentOf(contents),
      members: pathsFrom(
        parentOf(parentOf(contents)),
        captures(files.text(contents), /"(?:group|container):([^"]+)"/g),
      ),
    }))
    .find(({ members }) => members.includes(project));
}

function dependenciesOfProject(project: string, files: RepoFiles): string[] {
  const dir = parentOf(project);
  const workspace = workspaceHolding(project, files);
  return [
    ...dependencyPaths(dir, captures(files.text(`${project}/project.pbxproj`), PROJECT_PATH)),
    ...(workspace ? [workspace.path, ...workspace.members] : []).filter((path) => !isWithin(path, dir)),
    // A package that was dragged into a project has a path from its group, and groups nest.
    ...files.named('Package.swift').flatMap((path) => (isWithin(parentOf(path), dir) ? parentOf(path) : [])),
  ];
}

function describe(dir: string, files: RepoFiles): ReturnType<Stack['describe']> {
  const here = (name: string): string => inDir(dir, name);
  const projects = xcodeProjectsIn(dir, files);
  const manifest = withoutSwiftComments(files.text(here('Package.swift')) ?? '');
  const packages = captures(manifest, PACKAGE_PATH);
  const projectNames = projects.map((project) => nameOf(project).replace(/\.xcodeproj$/, ''));
  const named = dependencyPaths(dir, [...packages, ...pathsInRubyManifest(files.text(here('Podfile')))]);
  const dependsOn = [...named, ...projects.flatMap((project) => dependenciesOfProject(project, files))];
  return {
    dependsOn: [...new Set(dependsOn)].filter((path) => path !== dir && !path.includes('node_modules/')),
    packageName: captures(manifest, /\bPackage\s*\(\s*name:\s*"([^"]+)"/g)[0] ?? projectNames[0],
    tools: [{ name: 'swift' }, ...(projects.length > 0 ? [{ name: 'xcodebuild', versionArgs: ['-version'] }] : [])],
    install: {
      dir,
      files: ['Package.swift', 'Package.resolved', 'Podfile', 'Podfile.lock'].map(here),
      installed: [here('Pods/Manifest.lock')],
    },
  };
}

export const ios: Stack = {
  name: 'ios',
  extensions: ['.swift', '.m', '.mm', '.c', '.cpp', '.h'],
  isConfig: (path) => SETTINGS.test(nameOf(path)),
  describe,
  isMeasured: (path) => path.endsWith('.swift') && !NOT_PRODUCT.test(path),
};
