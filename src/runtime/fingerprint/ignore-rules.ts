import { readEntry } from '../git/file-content.js';
import { LINK_MODE } from '../git/listing.js';
import { getOrMake } from '../model/get-or-make.js';
import { inDir, isWithin, nameOf, parentOf } from '../model/paths.js';
import type { Reach } from '../model/reach.js';
import type { Entry } from '../model/snapshot.js';
import type { View } from './view.js';

/** Their patterns are git's, and start from the file's own folder. */
const IGNORE_FILE = /^\.(?:git|prettier|eslint|stylelint)ignore$/;
/** The plain names at the start of a pattern that is tied to its file's folder by a slash. */
const LEADING_NAMES = /^!?(?=.*\/[^\s])\/?((?:(?!\.\.?(?:\/|$))[\w@.-]+(?:\/|$))*)/;

interface Rule {
  line: string;
  /** It matches nothing outside this path. In lower case, since Prettier and ESLint match either case. */
  base: string;
}

export function isIgnoreFile({ path, mode }: Entry): boolean {
  return mode !== LINK_MODE && IGNORE_FILE.test(nameOf(path));
}

function rulesIn(path: string, text: string): Rule[] {
  const lines = text.split(/\r?\n/).filter((line) => line !== '' && !line.startsWith('#'));
  return lines.map((line) => {
    const names = LEADING_NAMES.exec(line)?.[1]?.replace(/\/$/, '');
    return { line, base: (names ? inDir(parentOf(path), names) : parentOf(path)).toLowerCase() };
  });
}

/** The ignore files above the apps. An app counts only the lines that can match in its folder or in what it reaches. */
export class IgnoreRules {
  private readonly read = new Map<string, Promise<Rule[] | undefined>>();

  constructor(private readonly view: View) {}

  private rulesOf(entry: Entry): Promise<Rule[] | undefined> {
    return getOrMake(this.read, `${entry.id} ${entry.path}`, async () => {
      const file = await readEntry(this.view.repo, this.view.tree, entry);
      return file && rulesIn(entry.path, file.text);
    });
  }

  /** As one text. A file that cannot be read counts whole. */
  async linesFor(entry: Entry, dir: string, reach: Reach): Promise<string> {
    const reached = [...reach.paths, ...reach.ignored].map(([{ path }]) => path);
    const paths = [dir, ...reached].map((path) => path.toLowerCase());
    const mayMatch = ({ base }: Rule): boolean => paths.some((path) => isWithin(path, base) || isWithin(base, path));
    const rules = (await this.rulesOf(entry))?.filter(mayMatch);
    return rules?.map(({ line }) => line).join('\n') ?? entry.id;
  }
}
