/** An installed package, or a member of the workspace. */
export interface Locked {
  name: string;
  version?: string;
  /** What the lockfile says about it, less what depends on who else uses it. */
  content: unknown;
  /** The ids of its dependencies, by the name that it loads them under. */
  needs: Map<string, string>;
  /** Names that it loads from whoever has installed them. */
  peers?: string[];
  programs?: string[];
}

/** The names in an app's text that may stand for a package. */
export interface Uses {
  imports: string[];
  programs: string[];
  /** The words of its tools' settings and of its scripts. */
  words: string[];
}

/** How an app comes to load a package that it does not declare. */
export interface Lookup {
  /** Whether every member sees the package, whichever of them declares it. */
  isHoisted(name: string): boolean;
  /** Of several versions, one that a member declares is hoisted, whatever other packages ask for. */
  prefersMembers?: boolean;
  /** Whether a tool or a step loads the package though nothing names it. */
  isImplicit(name: string, locked: Locked): boolean;
  /** The imports that may lead to the package. */
  importsOf(name: string): string[];
  /** What else settings and scripts may call it. */
  wordsOf(name: string): string[];
  /** The uses that come from some package, though the lockfile may not say which. */
  mustResolve(uses: Uses): string[];
}

export interface LockGraph {
  /** By id. */
  packages: Map<string, Locked>;
  /** Ids by folder, from that of the lockfile. */
  members: Map<string, string>;
  /** What applies to the whole install, such as overrides and patches. */
  settings: unknown;
  lookup: Lookup;
}

/** The text of each file that a reader needs beside the lockfile, by its path from that one's folder. */
export type Companions = Map<string, string>;

/** Throws for a version of the format that it does not know. */
export type Reader = (text: string, companions: Companions) => LockGraph;

export function withoutKeys(table: unknown, keys: string[]): object {
  return Object.fromEntries(Object.entries(table ?? {}).filter(([key]) => !keys.includes(key)));
}
