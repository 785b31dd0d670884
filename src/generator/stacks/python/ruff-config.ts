import { STARTING_POINT } from '../starting-point.js';
import { type PythonApp, settingOf } from './app.js';

const SAMPLED_FILES = 200;
const USUAL_WIDTHS = [88, 100, 120];
const FLAKE8_WIDTH = 79;
const ERRORS_ONLY = '["E9", "F63", "F7", "F82"]';
const MISTAKES = '["E4", "E7", "E9", "F"]';

function lineLength(app: PythonApp, lines: string[], ownTools: string[]): number {
  const stated = [
    settingOf(app.config('black'), 'line-length'),
    settingOf(app.config('flake8'), 'max-line-length'),
    ownTools.includes('flake8') ? FLAKE8_WIDTH : undefined,
    settingOf(app.config('isort'), 'line-length'),
  ].find((value) => Number(value) > 0);
  const fits = (width: number): boolean => lines.filter((line) => line.length > width).length <= lines.length / 100;
  // Ruff takes no more than 320.
  return Math.min(320, Number(stated ?? USUAL_WIDTHS.find(fits) ?? USUAL_WIDTHS.at(-1)));
}

/**
 * Settings for a Ruff that we add, in the style of the app's code. An app that has chosen tools of its own passes
 * today, so it is held only to the rules whose breach is an error at run time.
 */
export function ruffConfig(app: PythonApp, ownTools: string[]): string {
  const hasOwnTools = ownTools.length > 0;
  const formats = ownTools.every((tool) => tool === 'flake8' || tool === 'pylint');
  const code = app.modules.slice(0, SAMPLED_FILES).map((path) => app.text(path));
  const text = code.join('\n').replace(/"""[\s\S]*?"""|#.*/g, '');
  const strings = text.match(/"[^"\n]*"|'[^'\n]*'/g) ?? [];
  const indents = [...text.matchAll(/^(?:def|class) .*:\n+([ \t]+)\S/gm)].map(([, indent]) => indent);
  const most = <T>(all: T[], test: (one: T) => boolean): boolean => all.filter(test).length > all.length / 2;
  const format = [
    ...(most(strings, (string) => string.startsWith("'")) ? ['quote-style = "single"'] : []),
    ...(most(indents, (indent) => indent === '\t') ? ['indent-style = "tab"'] : []),
  ];
  return `${[
    STARTING_POINT,
    `line-length = ${lineLength(app, text.split('\n'), ownTools)}`,
    ...(most(indents, (indent) => indent === '  ') ? ['indent-width = 2'] : []),
    'extend-exclude = ["fixtures", "testdata"]',
    ...(formats && format.length > 0 ? ['', '[format]', ...format] : []),
    '',
    '[lint]',
    `select = ${hasOwnTools ? ERRORS_ONLY : MISTAKES}`,
    ...(hasOwnTools ? [] : ['per-file-ignores = { "__init__.py" = ["F401", "F403"] }']),
  ].join('\n')}\n`;
}
