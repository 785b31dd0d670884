// Tells the files that lifecycle scripts generated from those that someone saved while they ran.
import { nameOf } from '../model/paths.js';

/** A generator's cache goes with what it generated, or it would not write that again. */
export const CACHE = /cache(?:\/|$|\.json$)|\.cache\b|\.te?mp\//;
const GENERATED_NAME =
  /(?:^|[/._-])(?:gen|generated|codegen|pb2?)[/._-]|(?:^|\/)(?:dist|build|node_modules)\/|\.(?:so|node)$/;
const PROSE = /\.(?:md|txt|rst|org|adoc)$/i;
/** One save during a run is chance, and so may two be. */
const SURE = 3;

/** An ignored file that was written while the scripts ran. */
export interface ScriptOutput {
  content?: string;
  /** How many runs in a row have written it, or `SURE` once it is known to be the scripts'. */
  writes: number;
  /** Someone has changed it since, so it is theirs until a script writes it again. */
  isEdited?: boolean;
}

interface Sighting {
  content?: string;
  wasWritten: boolean;
  /** The run wrote other files in the same ignored folder. */
  hasSiblings: boolean;
}

/** What is known of a file after one more run. */
export function afterRun(path: string, known: ScriptOutput | undefined, seen: Sighting): ScriptOutput {
  const { content, wasWritten, hasSiblings } = seen;
  const writes = known?.writes ?? 0;
  if (!wasWritten) return { ...known, writes: writes < SURE ? 0 : SURE };
  const isRepeated = known && !known.isEdited && known.content === content;
  const looksGenerated = !PROSE.test(path) && (hasSiblings || GENERATED_NAME.test(path) || CACHE.test(path));
  return { content, writes: isRepeated || looksGenerated ? SURE : Math.min(writes + 1, SURE) };
}

const stemOf = (path: string): string | undefined => nameOf(path).split('.')[0];

/** Whether a file may be moved away before a run. `gone` has the sources and scripts that the last run still had. */
export function isScriptsOwn(path: string, output: ScriptOutput, isInIgnoredFolder: boolean, gone: string[]): boolean {
  if (output.isEdited) return output.writes === SURE && CACHE.test(path);
  if (output.writes === SURE) return true;
  const isNamesake = gone.some((source) => stemOf(source) && stemOf(source) === stemOf(path));
  if (PROSE.test(path)) return isNamesake && isInIgnoredFolder;
  return isNamesake || (gone.length > 0 && output.writes > (isInIgnoredFolder ? 0 : 1));
}
