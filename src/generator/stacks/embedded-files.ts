import { inDir, parentOf } from '../../runtime/model/paths.js';
import { pathsFrom } from '../../runtime/stacks/manifest-values.js';
import type { DetectionContext } from './detector.js';

/** The paths, from the repo root, that the app's sources compile in. `namedIn` gives them relative to a source. */
export function embeddedFiles(
  dir: string,
  extension: string,
  { files, filesOf }: DetectionContext,
  namedIn: (text: string) => string[],
): string[] {
  const sources = filesOf(dir).flatMap((path) => (path.endsWith(extension) ? [inDir(dir, path)] : []));
  return sources.flatMap((source) => pathsFrom(parentOf(source), namedIn(files.text(source) ?? '')));
}
