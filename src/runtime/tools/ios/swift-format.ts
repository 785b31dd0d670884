import { CHECKS_FILES, FORMATS_FILES, type ToolDescriptor } from '../tool.js';

/** Apple's, which comes with Swift. */
export const swiftFormat = {
  name: 'swift-format',
  commands: ['swift format'],
  config: '.swift-format',
  format: ['swift', 'format', 'format', '--in-place', '--parallel'],
  lint: ['swift', 'format', 'lint', '--strict', '--parallel'],
  traits: ([verb]: string[]) => (verb === 'lint' ? CHECKS_FILES : FORMATS_FILES),
} satisfies ToolDescriptor & Record<string, unknown>;
