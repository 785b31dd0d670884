/**
 * A path as git stores it, one character per byte. Such strings sort as git sorts, and keep names that are not
 * valid UTF-8.
 */
export type RawPath = string;

const NOT_ASCII = /[\u0080-\uffff]/;

export function toRaw(path: string): RawPath {
  return NOT_ASCII.test(path) ? Buffer.from(path).toString('latin1') : path;
}

export function fromRaw(raw: RawPath): string {
  return NOT_ASCII.test(raw) ? Buffer.from(raw, 'latin1').toString() : raw;
}

export function diskPath(root: string, raw: RawPath): string | Buffer {
  return NOT_ASCII.test(raw) ? Buffer.from(`${toRaw(root)}/${raw}`, 'latin1') : `${root}/${raw}`;
}
