import { LIB_DIR, RUNTIME_DIR } from '../../runtime/model/layout.js';
import { inDir, isWithin, nameOf, parentOf, relativeTo } from '../../runtime/model/paths.js';
import { lackingAttribute } from '../git-queries.js';
import { type RuleLine, rulingFolder } from './rule-files.js';

const GITATTRIBUTES = '.gitattributes';
const LAUNCHER = `${RUNTIME_DIR}/launch`;

// With `auto`, a binary that happens to have one of our names is left as it is.
const KEEPS_LF = 'text=auto eol=lf';

function ruleFor(root: string, path: string): RuleLine {
  const folder = rulingFolder(root, path, GITATTRIBUTES);
  const file = inDir(folder, GITATTRIBUTES);
  const home = parentOf(path);
  const names = nameOf(home).startsWith('_') ? '*' : nameOf(path).replace(/^_.*/, '_*');
  if (folder === home) return { file, line: `/${names} ${KEEPS_LF}` };
  if (home === LIB_DIR) return { file, line: `/${relativeTo(folder, LIB_DIR)}/* ${KEEPS_LF}` };
  if (!isWithin(path, RUNTIME_DIR)) return { file, line: `**/${nameOf(home)}/${names} ${KEEPS_LF}` };
  return { file, line: `/${relativeTo(folder, RUNTIME_DIR)}/* ${KEEPS_LF} linguist-generated -diff` };
}

/** The launcher is hand-written sh, which a reviewer can read. */
function showLauncher(root: string): RuleLine {
  const folder = rulingFolder(root, LAUNCHER, GITATTRIBUTES);
  return { file: inDir(folder, GITATTRIBUTES), line: `/${relativeTo(folder, LAUNCHER)} -linguist-generated diff` };
}

function foldCompiled(root: string, path: string): RuleLine {
  const folder = rulingFolder(root, path, GITATTRIBUTES);
  return { file: inDir(folder, GITATTRIBUTES), line: `/${relativeTo(folder, path)} linguist-generated -diff` };
}

/** The lines that keep a checkout from giving our files CRLF, which sh cannot run, and fold compiled code in reviews. */
export async function pinLineEnds(root: string, scripts: string[], runtime: string[]): Promise<RuleLine[]> {
  const launcher = runtime.filter((path) => path === LAUNCHER);
  const compiled = runtime.filter((path) => path !== LAUNCHER);
  const inLibrary = scripts.filter((path) => parentOf(path) === LIB_DIR && !nameOf(path).includes('.'));
  const [hidden, shown, ...lacking] = await Promise.all([
    lackingAttribute(root, launcher, 'diff', 'set'),
    lackingAttribute(root, inLibrary, 'linguist-generated', 'set'),
    lackingAttribute(root, [...scripts, ...runtime], 'eol', 'lf'),
    lackingAttribute(root, compiled, 'linguist-generated', 'set'),
  ]);
  return [
    ...lacking.flat().map((path) => ruleFor(root, path)),
    ...shown.map((path) => foldCompiled(root, path)),
    ...hidden.map(() => showLauncher(root)),
  ];
}
