import { BUILDS, CHECKS_APP, type ToolDescriptor } from '../tool.js';

export const xcodeBuild: ToolDescriptor = { name: 'xcodebuild', commands: ['xcodebuild build'], traits: () => BUILDS };

export const xcodeTest: ToolDescriptor = {
  name: 'xcodebuild',
  commands: ['xcode_test'],
  traits: () => ({ ...CHECKS_APP, measuresCoverage: true }),
};
