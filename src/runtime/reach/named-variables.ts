import { capturesIn } from '../stacks/reach/language.js';

const READS_ENVIRONMENT = /nv(?:\b|iron|config)|NV\b/;
/** `process.env.X`, `os.environ["X"]`, `getenv("X")`, `env::var("X")`, `ENV.fetch("X")` and their kin. */
const READ =
  /(?:env|environ(?:ment)?)(?:(?:\.|::)(?:get|fetch|var|var_os|key\?|setdefault))?(?:\??\.(\w+)|!?\s*[[(]\s*["'`](\w+)["'`])/gi;
/** A file that reads the environment may do so through a helper or a schema, so any name in capitals counts there. */
const CAPITALS = /["'`]([A-Z][A-Z\d_]+)["'`]|[{,]\s*([A-Z][A-Z\d_]+)(?=\s*[:,}=])/g;
/** Pydantic fills each field of a settings class from the variable of that name. */
const SETTINGS_FIELD = /^ {2,}([a-z]\w*): /gm;

/** A name that ends in `*` is a prefix. */
export function variablesInCode(text: string): string[] {
  const hasSettings = text.includes('BaseSettings');
  if (!hasSettings && !READS_ENVIRONMENT.test(text)) return [];
  const fields = hasSettings ? capturesIn(text, SETTINGS_FIELD) : [];
  const names = [...capturesIn(text, READ), ...capturesIn(text, CAPITALS), ...fields.map((name) => name.toUpperCase())];
  return names.filter((name) => /^[A-Z]|_/.test(name)).map((name) => name.replace(/(?<=\w{2})_$/, '_*'));
}

/** For a shell script, a Makefile, a package script or a template of settings. */
export function variablesInWords(text: string): string[] {
  return [...capturesIn(text, /\$[{(]?([A-Z][A-Z\d_]+)/g), ...capturesIn(text, READ)];
}
