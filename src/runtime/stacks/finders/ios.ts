import { foldersAbove, inDir, isWithin, nameOf } from '../../model/paths.js';
import type { RepoFiles } from '../stack.js';
import type { Finder } from './finder.js';

/** A library in C offers itself to SwiftPM or Xcode with a project file, and has a build of its own. */
function isOnlyOffered(dir: string, files: RepoFiles): boolean {
  const isSource = (path: string): boolean => isWithin(path, dir) && !nameOf(path).startsWith('Package');
  return (
    [dir, ...foldersAbove(dir)].some((at) => files.has(inDir(at, 'CMakeLists.txt'))) &&
    !['*.swift', '*.m', '*.mm'].flatMap(files.named).some(isSource)
  );
}

export const iosFinder: Finder = {
  stack: 'ios',
  projectFiles: ['Package.swift', '*.xcodeproj/project.pbxproj'],
  claims: (dir, files) =>
    /(?:^|\/)(?:Pods|Carthage|DerivedData|\.build|\.swiftpm)(?:\/|$)/.test(dir) || isOnlyOffered(dir, files)
      ? undefined
      : 'app',
};
