import { safeParse } from 'valibot';
import type { StopSettings } from '../model/project.js';
import { UserError } from '../model/user-error.js';
import { stopSchema } from './manifest-schema.js';
import { parseTomlText } from './parse-data.js';
import { describe } from './read-manifest.js';

/** Validates one of the stop hook's TOML files. `path` is only for messages. */
export function readStopSettings(path: string, text: string | undefined): Partial<StopSettings> {
  if (text === undefined) throw new UserError(`cannot read ${path}. Make it a readable TOML file`);
  const data = parseTomlText(path, text.replace(/^\uFEFF/, ''));
  const result = safeParse(stopSchema, data);
  if (result.success) return result.output;
  // The validator names only the first unknown key, so each key is tried by itself.
  const problems = Object.entries(data).flatMap(([key, value]) => {
    const issue = safeParse(stopSchema, { [key]: value }).issues?.[0];
    return issue ? `${path}: ${describe(issue, ['stop', key])}` : [];
  });
  throw new UserError(problems.join('\n'));
}
