import { ROWS, wordsIn } from '../ecosystems.js';
import type { Language } from './language.js';

/** Their sources are scanned for strings, as any file is. What they import has to be declared in a manifest. */
export const GENERIC_LANGUAGES = ROWS.map(([name, { config, variables }]): Language => {
  const names = wordsIn(config);
  return {
    stacks: [name],
    files: /(?!)/,
    loadsIn: () => [],
    config: new RegExp(`^(?:${names.join('|').replaceAll('.', '\\.').replaceAll('*', '\\w+') || '(?!)'})$`),
    variables: wordsIn(variables),
  };
});
