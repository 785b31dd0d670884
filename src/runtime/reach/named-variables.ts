import { capturesIn } from '../stacks/reach/language.js';

const READS_ENVIRONMENT = /nv(?:\b|iron|config)|NV\b|seSettings/;
/** `process.env.X`, `os.environ["X"]`, `getenv("X")`, `env::var("X")`, `ENV.fetch("X")` and their kin. */
const READ =
  /(?:env|environ(?:ment)?)(?:(?:\.|::)(?:get|fetch|var|var_os|key\?|setdefault))?(?:\??\.(\w+)|!?\s*[[(]\s*["'`](\w+)["'`])/gi;
/** A file that reads the environment may do so through an alias or a schema, so any name in capitals counts there. */
const CAPITALS = /\b([A-Z][A-Z\d]*_[A-Z\d_]*|[A-Z]{2,12})\b/g;
/** In any other file: a name that is handed to a helper, or kept in a constant for one. */
const HANDED_OVER = /["'`](?=[A-Z])(?<=(?:\(|(?:[eE]nv|ENV|[vV]ar|VAR)\w* *= *).)([A-Z][A-Z\d]*_[A-Z\d_]+)["'`]/g;
/** Pydantic and clap fill a field from the variable of its name. */
const FILLS_FIELDS = /BaseSettings|#\[(?:arg|clap)\(.*\benv\b/;
const FIELD = /^ {2,}(?:pub )?([a-z]\w*): |env_prefix\W+(\w+)/gm;

/** `quoted` is the part of the text that holds strings. A name that ends in `*` is a prefix. */
export function variablesInCode(text: string, quoted: string): string[] {
  if (!READS_ENVIRONMENT.test(text)) return quoted.includes('_') ? capturesIn(quoted, HANDED_OVER) : [];
  const fields = FILLS_FIELDS.test(text) ? capturesIn(text, FIELD).map((name) => name.toUpperCase()) : [];
  const names = [...capturesIn(text, READ), ...capturesIn(text, CAPITALS), ...fields];
  return names.filter((name) => /^[A-Z]|_/.test(name)).map((name) => name.replace(/(?<=\w{2})_$/, '_*'));
}

/** For a shell script, a Makefile, a package script or a template of settings. */
export function variablesInWords(text: string): string[] {
  return [...capturesIn(text, /\$[{(]?([A-Z][A-Z\d_]+|npm_package_\w+)/g), ...capturesIn(text, READ)];
}
