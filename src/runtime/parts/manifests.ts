// A release and an upgrade both edit a package's manifest, in fields that the tools themselves do not act on.
import { digestOf } from '../model/digest.js';
import { entriesAt } from '../stacks/manifest-values.js';

const PLAIN_RANGE = /^[\^~]?\d/;
const VERSION = /^\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/;

export type Omitted = 'version' | 'version and ranges';
/** A manifest's digests, by what each leaves out. */
export type ManifestDigests = Record<Omitted, string>;

function withoutRanges(field: string, value: unknown): unknown {
  if (!/^(?:dev|optional)?[dD]ependencies$/.test(field)) return value;
  return entriesAt(value, '').map(([name, range]) => (PLAIN_RANGE.test(`${range}`) ? name : [name, range]));
}

/** Undefined for a text that is not JSON. */
export function manifestDigests(text: string): ManifestDigests | undefined {
  try {
    const { version, ...rest } = JSON.parse(text);
    const fields = Object.entries(rest);
    // A tool may refuse what does not look like a version.
    const odd = VERSION.test(version) || version;
    return {
      version: digestOf([odd, fields]),
      'version and ranges': digestOf([odd, fields.map(([field, value]) => [field, withoutRanges(field, value)])]),
    };
  } catch {
    return undefined;
  }
}
