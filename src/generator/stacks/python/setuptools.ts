import { inDir } from '../../../runtime/model/paths.js';
import { captures } from '../../../runtime/stacks/manifest-values.js';
import { packageName, type Requirement } from '../../../runtime/stacks/python-workspace.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import { iniList, iniSections } from './ini.js';

const LIST = String.raw`[[(]((?:\s|,|"[^"\n]*"|'[^'\n]*')*)`;

function listed(texts: string[], where: Partial<Requirement> = {}): Requirement[] {
  return texts.map((text) => ({ name: packageName(text), text, ...where }));
}

function inSetupCfg(text: string | undefined): Requirement[] {
  const section = (wanted: string): string => iniSections(text).find(([name]) => name === wanted)?.[1] ?? '';
  const extras = section('options.extras_require');
  const lines = (body: string, key: string): string[] =>
    iniList(body, key).filter((line) => !/^(?:file:|%\()/.test(line));
  return [
    ...listed(lines(section('options'), 'install_requires')),
    ...listed(lines(section('options'), 'tests_require'), { group: 'test' }),
    // An extra that only names others is still there to be asked for.
    ...captures(extras, /^([\w-]+) *[=:]/gm).flatMap((extra) => listed(['', ...lines(extras, extra)], { extra })),
  ];
}

/** Running the file could do anything, so only its literal lists are read. */
function inSetupPy(source: string | undefined): Requirement[] {
  const code = source?.replace(/(^|\s)#.*/gm, '') ?? '';
  const stringsAfter = (start: string, text: string): string[] => {
    const [, list, variable] = new RegExp(`${start}\\s*(?:${LIST}|(\\w+))`).exec(text) ?? [];
    const literal = variable ? new RegExp(`^${variable} *= *${LIST}`, 'm').exec(code)?.[1] : list;
    return literal?.match(/"[^"]*"|'[^']*'/g)?.map((quoted) => quoted.slice(1, -1)) ?? [];
  };
  const table = /extras(?:_require)?["']?\s*[=:]\s*(?:\{|dict\()([^}]*)/i.exec(code)?.[1] ?? '';
  const extras = captures(table, /(?:^|[\s,])["']?([\w-]+)(?:["']\s*:|=[[\w(])/g);
  return [
    ...listed(stringsAfter('install_requires\\s*=', code)),
    ...listed(stringsAfter('tests_require\\s*=', code), { group: 'test' }),
    ...extras.flatMap((extra) => listed(['', ...stringsAfter(`(?<![\\w-])${extra}["']?\\s*[:=]`, table)], { extra })),
  ];
}

/** What the setup.cfg and setup.py in `dir` require. An entry with no name only shows that its extra exists. */
export function setupRequirements(dir: string, files: RepoFiles): Requirement[] {
  return [...inSetupCfg(files.text(inDir(dir, 'setup.cfg'))), ...inSetupPy(files.text(inDir(dir, 'setup.py')))];
}
