import { CHECKS_FILES } from '../tool.js';
import type { MarkdownLinter } from './kinds.js';

/** Its settings may load a style or rules from any file. */
const CHECKS_PAGES = { ...CHECKS_FILES, judgesFilesAlone: false };

export const mdl: MarkdownLinter = {
  name: 'markdownlint',
  commands: ['mdl'],
  from: { gem: 'mdl' },
  traits: () => CHECKS_PAGES,
};

/** In order of preference. */
export const MARKDOWN_LINTERS: MarkdownLinter[] = [
  mdl,
  {
    ...mdl,
    commands: ['markdownlint-cli2'],
    from: { npm: 'markdownlint-cli2' },
    // Its configuration can turn fixing on, and add globs of its own.
    traits: () => ({ ...CHECKS_PAGES, writesSources: true }),
  },
  {
    ...mdl,
    commands: ['markdownlint'],
    from: { npm: 'markdownlint-cli' },
    traits: (args) => ({ ...CHECKS_PAGES, writesSources: args.includes('--fix') || args.includes('-f') }),
  },
];
