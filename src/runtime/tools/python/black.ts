import { FORMATS_FILES } from '../tool.js';
import { type SourceTool, underSettings } from './kinds.js';

function onOneLine(regex: string): string {
  return regex.includes('\n') ? regex.replace(/\(\?x\)|#.*|\s/g, '') : regex;
}

export const black: SourceTool = {
  name: 'Black',
  commands: ['black'],
  hook: /^black(-jupyter)?$/,
  options: [],
  exclusions(settings) {
    const patterns = settings('exclude', 'extend-exclude', 'force-exclude');
    return patterns.length > 0 ? { options: ['--force-exclude', patterns.map(onOneLine).join('|')] } : {};
  },
  traits: (args) => underSettings(FORMATS_FILES, args),
};
