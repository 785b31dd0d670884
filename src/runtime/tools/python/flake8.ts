import { CHECKS_FILES } from '../tool.js';
import type { SourceTool } from './kinds.js';

export const flake8: SourceTool = {
  name: 'Flake8',
  commands: ['flake8'],
  hook: /^flake8$/,
  options: [],
  exclusions(settings) {
    const lists = settings('exclude', 'extend-exclude').join('\n').replace(/#.*/g, '');
    const globs = (lists.match(/[^\s,]+/g) ?? []).map((glob) => glob.replace(/^\.\/|\/$/g, ''));
    // A name with no slash is for any folder.
    return { globs: globs.flatMap((glob) => (glob.includes('/') ? glob : [glob, `*/${glob}`])) };
  },
  // A plugin may read other files.
  traits: () => ({ ...CHECKS_FILES, judgesFilesAlone: false }),
};
