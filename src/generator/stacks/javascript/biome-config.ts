import { textOf } from '../../../runtime/stacks/javascript-steps/package.js';
import { CODE } from '../../../runtime/stacks/javascript-tests.js';
import { CODE_EXTENSIONS } from '../../../runtime/tools/javascript/families.js';
import type { DetectedApp } from './app.js';

const SAMPLE_FILES = 200;
const LINE_WIDTHS = [80, 100, 120];
const NOT_WRITTEN_BY_HAND = ['dist', 'build', 'coverage', 'vendor', 'fixtures', '__fixtures__', '*.min.js', '*.gen.ts'];

/** Biome's options for code that looks like `texts`. Where the code gives no sign, two spaces and Biome's defaults. */
function styleOf(texts: string[]): { formatter: object; javascript: object } {
  const code = texts.join('\n').replace(/^\s*(?:\/\/|\/?\*).*\n/gm, '');
  const count = (pattern: RegExp): number => code.match(pattern)?.length ?? 0;
  const prefers = (one: RegExp, other: RegExp): boolean => count(one) > count(other);
  // Only lines that a formatter could have broken say how wide a line may be.
  const widths = code
    .split('\n')
    .filter((line) => /, |\) \{|=> /.test(line) && !/["'`][^"'`]{40}/.test(line))
    .map((line) => line.length);
  const fits = (limit: number): boolean => widths.filter((width) => width > limit).length <= widths.length / 100;
  const usesTabs = prefers(/^\t/gm, /^ {2}/gm);
  return {
    formatter: {
      indentStyle: usesTabs ? 'tab' : 'space',
      indentWidth: !usesTabs && prefers(/^\S.*[{[(]\n {4}\S/gm, /^\S.*[{[(]\n {2}\S/gm) ? 4 : 2,
      lineWidth: LINE_WIDTHS.find(fits) ?? LINE_WIDTHS.at(-1),
    },
    javascript: {
      formatter: {
        quoteStyle: prefers(/[\s([]'[^'\n]*'/g, /[\s([]"[^"\n]*"/g) ? 'single' : 'double',
        semicolons: prefers(/^\s*(?:import|export|const|let|return) .*[\w'"`)\]]$/gm, /;$/gm) ? 'asNeeded' : 'always',
        trailingCommas: prefers(/^[^=\n;]*: [^;\n]*[\w'"]\n\s*\}|[\w'"]\n\s*\]/gm, /,\n\s*[}\]]/g) ? 'none' : 'all',
        bracketSpacing: !prefers(/(?:import|const|=) \{\w/g, /(?:import|const|=) \{ \w/g),
        arrowParentheses: prefers(/[(,=] ?\w+ =>/g, /\(\w+\) =>/g) ? 'asNeeded' : 'always',
      },
    },
  };
}

/**
 * Covers code alone, so that manifests, docs and YAML stay as they are, and leaves imports in their order, which
 * can matter. Nested apps are shut out, because Biome refuses to run above another root configuration.
 */
export function biomeConfig(app: DetectedApp): string {
  const sample = app
    .ownFiles()
    .filter((path) => CODE.test(path) && !/\.min\.|fixtures/.test(path))
    .slice(0, SAMPLE_FILES);
  const config = {
    files: {
      includes: [
        ...CODE_EXTENSIONS.map((extension) => `**/*.${extension}`),
        ...NOT_WRITTEN_BY_HAND.map((name) => `!**/${name}`),
        ...app.nested.map((folder) => `!!${folder}`),
      ],
    },
    assist: { enabled: false },
    json: { formatter: { enabled: false } },
    ...styleOf(sample.map((path) => textOf(app, path))),
  };
  return `${JSON.stringify(config, null, 2)}\n`;
}
