import { cautiousTraits, type StepName, type Traits } from '../model/traits.js';
import type { RepoFiles } from '../stacks/stack.js';

/** The traits of the step whose script is at `path`, in the app at `dir`. */
export function traitsOf(step: StepName, _path: string, _dir: string, _files: RepoFiles): Traits {
  return cautiousTraits(step);
}
