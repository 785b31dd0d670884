import { CHECKS_FILES, type ToolDescriptor } from '../tool.js';

export const swiftLint = {
  name: 'SwiftLint',
  commands: ['swiftlint lint'],
  config: '.swiftlint.yml',
  args: ['lint', '--quiet', '--force-exclude'],
  // Its limit on warnings counts those of every file.
  traits: () => ({ ...CHECKS_FILES, judgesFilesAlone: false }),
} satisfies ToolDescriptor & Record<string, unknown>;
