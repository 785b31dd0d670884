import { FORMATS_FILES, type ToolDescriptor } from '../tool.js';

export const rustfmt: ToolDescriptor = { name: 'rustfmt', commands: ['rustfmt'], traits: () => FORMATS_FILES };
