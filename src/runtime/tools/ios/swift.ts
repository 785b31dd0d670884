import { BUILDS, CHECKS_APP, type ToolDescriptor } from '../tool.js';

export const swiftBuild: ToolDescriptor = { name: 'swift build', commands: ['swift build'], traits: () => BUILDS };

export const swiftTest: ToolDescriptor = { name: 'swift test', commands: ['swift test'], traits: () => CHECKS_APP };
