import { CHECKS_APP, type ToolDescriptor } from '../tool.js';

const CONFIGS = ['config/brakeman.yml', 'config/brakeman.yaml'];

export const brakeman: ToolDescriptor = {
  name: 'Brakeman',
  commands: ['brakeman'],
  traits: () => ({ ...CHECKS_APP, writes: [] }),
};

/** For an app with these files and nested apps. `own` are the options of the repo's own call, if it has one. */
export function brakemanOptions(paths: string[], nested: string[], own?: string[]): string[] {
  const options = ['--quiet', '--no-pager', '--exit-on-warn', '--exit-on-error'];
  if (own) return [...options, ...own];
  // A list on the command line would replace the one in the app's own configuration.
  if (CONFIGS.some((path) => paths.includes(path))) return options;
  const skipped = nested.length > 0 ? ['--skip-files', nested.map((folder) => `/${folder}/`).join(',')] : [];
  // The end-of-life checks turn red with the calendar, whatever the code.
  return [...options, '--except', 'EOLRails,EOLRuby', ...skipped];
}
