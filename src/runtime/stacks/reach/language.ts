/**
 * What a file loads. `import` is relative, a package or an alias; `module` is searched for in folders.
 * A `base` is a file of settings whose list of sources it takes over. A `sample` is an import of a package in code
 * that the file only quotes.
 */
export interface Load {
  kind: 'import' | 'module' | 'path' | 'base' | 'sample';
  /** With `/` between its parts. After a `//` comes a name that may be a file or may be defined in one. */
  text: string;
}

export interface Code {
  text: string;
  /** Only the parts that hold strings, less comments. */
  quoted: string;
  isSettings: boolean;
}

/** What the scan needs to know about a language. */
export interface Language {
  /** The names of the stacks that use it. */
  stacks: string[];
  /** Matches the names of the files that `loadsIn` reads. */
  files: RegExp;
  loadsIn(code: Code): Load[];
  /** The names for which an autoloader may load a file. */
  constantsIn?(text: string): string[];
  /** A file's text less what no step acts on. One that `isOthers` lies outside the app that reaches it. */
  partRead?(name: string, text: string, isOthers: boolean): string;
  /** The shell commands in a manifest that steps run. */
  shellIn?(name: string, text: string): string | undefined;
  /** The folders of an app that modules are found in. */
  moduleFolders?: string[];
  /** The file that makes a folder a package, and that an import of anything in there runs. */
  packageFile?: string;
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

/** The first or second group of each match. The pattern is global, and matches no empty text. */
export function capturesIn(text: string, pattern: RegExp): string[] {
  const found: string[] = [];
  // matchAll copies the pattern for each text, which costs more than the search in a small file.
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) found.push(match[1] ?? match[2] ?? '');
  return found;
}

export function imports(specifiers: string[]): Load[] {
  return specifiers.map((text) => ({ kind: 'import', text }));
}

export function relativeImports(paths: string[]): Load[] {
  return imports(paths.map((path) => (/^\.\.?\//.test(path) ? path : `./${path.replace(/^\//, '')}`)));
}
