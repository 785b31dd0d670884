import { parseDocument, Scalar, visit } from 'yaml';
import type { OwnCheck } from '../checks/own-check.js';
import type { Survey } from '../detect/survey.js';

/** How to write a YAML file of ours so that the repo's own formatters and linters accept it. */
export interface YamlStyle {
  singleQuote: boolean;
  /** The lines that start the file. */
  heading: string;
}

/** Those that people write, and not those that a tool does. */
const HAND_WRITTEN = /^(?:\.github\/workflows\/)?(?![^/]*lock|snuff\.)[^/]+\.ya?ml$/;

export function prefersSingleQuotes(texts: string[]): boolean {
  let lead = 0;
  for (const text of texts) {
    visit(parseDocument(text), {
      Scalar(_, { type }) {
        lead += Number(type === Scalar.QUOTE_SINGLE) - Number(type === Scalar.QUOTE_DOUBLE);
      },
    });
  }
  return lead > 0;
}

export function yamlStyleOf({ paths, files }: Survey, checks: OwnCheck[]): YamlStyle {
  const tools = new Set(checks.map(({ tool }) => tool));
  const lines = [
    ...(tools.has('yamllint') ? ['# yamllint disable-file'] : []),
    ...(tools.has('dprint check') ? ['# dprint-ignore-file'] : []),
    ...(tools.has('cspell') ? ['# cspell:disable'] : []),
    // Our marker becomes the second line, and nothing may come between these last two.
    ...(tools.has('prettier') || tools.has('oxfmt')
      ? ['# Formatters pass over this file.', '# prettier-ignore', '---']
      : []),
  ];
  return {
    singleQuote: prefersSingleQuotes(
      paths.filter((path) => HAND_WRITTEN.test(path)).map((path) => files.text(path) ?? ''),
    ),
    heading: lines.map((line) => `${line}\n`).join(''),
  };
}
