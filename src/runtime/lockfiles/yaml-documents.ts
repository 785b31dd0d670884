import { parseAllDocuments } from 'yaml';

/** Every value is read as a string, and keys are not compared, which would take quadratic time in a lockfile. */
export function yamlDocuments(text: string): unknown[] {
  return parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' }).map((document) => {
    if (document.errors.length > 0) throw document.errors[0];
    return document.toJS();
  });
}
