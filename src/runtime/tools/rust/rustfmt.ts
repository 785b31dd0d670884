import { FORMATS_FILES, type ToolDescriptor } from '../tool.js';

export const rustfmt: ToolDescriptor = {
  name: 'rustfmt',
  commands: ['rustfmt'],
  // Otherwise it follows each `mod` into other files.
  traits: (args) => ({ ...FORMATS_FILES, judgesFilesAlone: args.includes('skip_children=true') }),
};
