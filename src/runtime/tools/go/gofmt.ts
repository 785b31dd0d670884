import { FORMATS_FILES, type ToolDescriptor } from '../tool.js';

export const gofmt: ToolDescriptor = { name: 'gofmt', commands: ['gofmt -w'], traits: () => FORMATS_FILES };
