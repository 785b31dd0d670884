import type { Finder } from './finder.js';

export const iosFinder: Finder = {
  stack: 'ios',
  projectFiles: ['Package.swift', '*.xcodeproj/project.pbxproj'],
  claims: (dir) => (/(?:^|\/)(?:Pods|Carthage|DerivedData|\.build|\.swiftpm)(?:\/|$)/.test(dir) ? undefined : 'app'),
};
