/** One installed package, or something else in an environment that a fresh install may lack. */
export interface Package {
  name: string;
  /** Where it is, from the repo root. The same for each of its versions. */
  place: string;
  /** For a link, where it leads. */
  version: string;
  /** Its top-level import names. */
  modules: string[];
  /** Its own files and folders, from the repo root. */
  contents: string[];
  /** It takes effect with no import. */
  isPlugin?: boolean;
  /** It is read in place, from a folder that someone works in. */
  isLink?: boolean;
  /** `machine` is outside the environment, so no install puts it there. */
  origin?: 'machine' | 'interpreter';
  /** The packages that it uses if they happen to be there. */
  optional?: string[];
  /** Those of its extras for developers, which hold both optional packages and tools. */
  forDevelopers?: string[];
  /** The packages that come with it. */
  requires?: string[];
}

export interface Environment {
  packages: Package[];
  /** Files and folders, from the repo root, one of which changes when a package comes or goes. */
  watched: string[];
}

/** The form in which names are compared. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[_.]/g, '-');
}
