/** What a file loads. `import` is relative, a package or an alias; `module` is searched for in folders. */
export interface Load {
  kind: 'import' | 'module';
  /** With `/` between its parts. After a `//` comes a name that may be a file or may be defined in one. */
  text: string;
}

/** What the scan needs to know about a language. */
export interface Language {
  /** The names of the stacks that use it. */
  stacks: string[];
  /** Matches the names of the files that `loadsIn` reads. */
  files: RegExp;
  loadsIn(text: string): Load[];
  /** A file's text less what no step acts on. One that `isOthers` lies outside the app that reaches it. */
  partRead?(name: string, text: string, isOthers: boolean): string;
  /** The folders of an app that modules are found in. */
  moduleFolders?: string[];
  /** Matches the names of the files that its tools read in the folders above an app. */
  config: RegExp;
  /** Folders there that they read too. */
  configFolders?: string[];
  /** Matches a file, relative to the app, that its tools load though nothing names it. */
  loadedUnnamed?: RegExp;
  /** Variables that its tools read. A name that ends in `*` is a prefix. */
  variables: string[];
  /** Settings that its tools read from the home folder. */
  userSettings?: string[];
}

/** The first group that took part in each match. */
export function capturesIn(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match.slice(1).find(Boolean) ?? '');
}

export function imports(specifiers: string[]): Load[] {
  return specifiers.map((text) => ({ kind: 'import', text }));
}

export function relativeImports(paths: string[]): Load[] {
  return imports(paths.map((path) => (/^\.\.?\//.test(path) ? path : `./${path.replace(/^\//, '')}`)));
}
