import { CHECKS_FILES } from '../tool.js';
import type { MarkdownLinter } from './kinds.js';

export const mdl: MarkdownLinter = {
  name: 'markdownlint',
  commands: ['mdl'],
  from: { gem: 'mdl' },
  traits: () => CHECKS_FILES,
};

/** In order of preference. */
export const MARKDOWN_LINTERS: MarkdownLinter[] = [
  mdl,
  {
    ...mdl,
    commands: ['markdownlint-cli2'],
    from: { npm: 'markdownlint-cli2' },
    // Its configuration can turn fixing on, and add globs of its own.
    traits: () => ({ ...CHECKS_FILES, writesSources: true, judgesFilesAlone: false }),
  },
  {
    ...mdl,
    commands: ['markdownlint'],
    from: { npm: 'markdownlint-cli' },
    traits: (args) => ({ ...CHECKS_FILES, writesSources: args.includes('--fix') || args.includes('-f') }),
  },
];
