import { FORMATS_FILES, type ToolDescriptor } from '../tool.js';

/** Nick Lockwood's SwiftFormat. */
export const lockwoodFormat = {
  name: 'SwiftFormat',
  commands: ['swiftformat'],
  config: '.swiftformat',
  format: ['swiftformat', '--quiet'],
  traits: () => FORMATS_FILES,
} satisfies ToolDescriptor & Record<string, unknown>;
