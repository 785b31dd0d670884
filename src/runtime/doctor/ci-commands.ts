import { digest } from '../model/digest.js';
import { RUNTIME_DIR } from '../model/layout.js';
import { someOf } from '../report/some-of.js';
import { entriesAt, stringsAt } from '../stacks/manifest-values.js';
import { namesIn, tryRead } from '../state/disk.js';
import type { Problem } from './checks.js';

/** In the runtime's folder: a digest of each line that the workflows and the root's scripts had at generation. */
export const SEEN_COMMANDS = 'seen';

const WORKFLOWS = '.github/workflows';
const SAYS_NOTHING = /^(?:#|echo |$)|setup|checkout|cache|artifact/;

/** The lines that the workflows run, the actions that they use, and the root scripts that they name. */
export async function ciCommands(root: string): Promise<Map<string, string>> {
  const { parseData, readText } = await import('../config/parsers.js');
  const dataOf = (path: string): unknown => {
    try {
      return parseData(path, readText(`${root}/${path}`) ?? '{}');
    } catch {
      return undefined;
    }
  };
  const lines = namesIn(`${root}/${WORKFLOWS}`)
    .filter((name) => /\.ya?ml$/.test(name))
    .flatMap((name) => entriesAt(dataOf(`${WORKFLOWS}/${name}`), 'jobs'))
    .flatMap(([, job]) => entriesAt(job, 'steps'))
    .flatMap(([, step]) => [
      ...stringsAt(step, 'run'),
      ...stringsAt(step, 'uses').map((uses) => uses.replace(/@.*/, '')),
    ])
    .flatMap((text) => text.split('\n').map((line) => line.trim()));
  const named = new Set(lines.flatMap((line) => line.split(' ')));
  const scripts = entriesAt(dataOf('package.json'), 'scripts').flatMap(([name, body]) =>
    named.has(name) ? `${body}` : [],
  );
  return new Map([...lines, ...scripts].filter((line) => !SAYS_NOTHING.test(line)).map((line) => [digest(line), line]));
}

/** Only the generator can tell which of them are checks. This is for a machine that does not have it installed. */
export async function newCiCommands(root: string): Promise<Problem[]> {
  const seen = tryRead(`${root}/${RUNTIME_DIR}/${SEEN_COMMANDS}`) ?? '';
  const added = [...(await ciCommands(root))].flatMap(([id, line]) => (seen.includes(id) ? [] : line));
  const problem = `has commands that the scripts were not made from: ${someOf(added, 3)}`;
  return added.length > 0 ? [[WORKFLOWS, 'new-check', problem, 'Run npx create-snuff-bins']] : [];
}
