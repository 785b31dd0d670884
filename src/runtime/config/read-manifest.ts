import { type BaseIssue, safeParse } from 'valibot';
import { isMap, isNode, isScalar, isSeq, type Pair, visit } from 'yaml';
import { suggest } from '../model/suggest.js';
import { UserError } from '../model/user-error.js';
import { printable } from '../report/terminal.js';
import { STACKS } from '../stacks/index.js';
import { parseLoosely } from './loose-yaml.js';
import { appSchema, gateSchema, type Manifest, manifestSchema, stopSchema } from './manifest-schema.js';
import type { YamlSource } from './parse-data.js';
import { inOneSpelling } from './spellings.js';

const MAX_CHARACTERS = 1_000_000;

export type KeyPath = (string | number)[];

export interface ManifestSource {
  /** From the repo root. */
  path: string;
  manifest: Manifest;
  /** An error that points at the line of a key. */
  errorAt(keys: KeyPath, problem: string): UserError;
}

/** The offset of the deepest of `keys` that the document has. */
function offsetOf({ document }: YamlSource, keys: KeyPath): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of keys) {
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && `${item.key.value}` === key) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const marker = pair?.key ?? node;
    if (isNode(marker) && marker.range) offset = marker.range[0];
  }
  return offset;
}

function knownKeysAt(keys: KeyPath): string[] {
  if (keys.length === 1) return Object.keys(manifestSchema.entries);
  if (keys[0] === 'stop') return Object.keys(stopSchema.entries);
  if (keys[0] === 'defaults') return Object.keys(manifestSchema.entries.defaults.wrapped.entries);
  return Object.keys((keys[0] === 'apps' ? appSchema : gateSchema).entries);
}

export function describe(issue: BaseIssue<unknown>, keys: KeyPath): string {
  const key = keys.findLast((step) => typeof step === 'string');
  if (issue.expected === 'never' && Array.isArray(issue.path?.at(-1)?.input))
    return 'needs keys with values here, not a list';
  if (issue.expected === 'never') return `unknown key "${key}". ${suggest(`${key}`, knownKeysAt(keys))}`;
  if (issue.input === undefined) return `"${key}" is missing. Add it`;
  if (issue.type === 'strict_object')
    return `${key ? `"${key}"` : 'the file'} needs keys with values here, not ${issue.received}`;
  if (key !== 'stack') return `"${key}" ${issue.message}`;
  const names = STACKS.map((stack) => stack.name);
  const unknown = `${[issue.input].flat().find((name) => !names.includes(name as string))}`;
  return `unknown stack "${unknown}". ${suggest(unknown, names)}`;
}

function asPeopleMeanIt(source: YamlSource): unknown {
  visit(source.document, {
    // A key with nothing after it, such as `gates:` once the last gate is commented out.
    Pair: (_, { value }) => (value === null || (isScalar(value) && value.value === null) ? visit.REMOVE : undefined),
    // `1.10` and `007` would lose digits as numbers, and `timeout: "30"` is one.
    Scalar(_, node, parents) {
      const isText = parents.some((parent) => 'key' in parent && /^(env|name|needs|tags)$/.test(`${parent.key}`));
      if (isText && typeof node.value === 'number') node.value = node.source;
      const isCount = !isText && /^(timeout|retries|jobs|excerptLines)$/.test(`${(parents.at(-1) as Pair).key}`);
      if (isCount && /^\d+$/.test(`${node.value}`)) node.value = Number(node.value);
    },
  });
  return source.document.toJS({ maxAliasCount: -1 }) ?? {};
}

/** Validates a manifest, YAML or JSON, that was read from `path`. */
export function readManifest(path: string, text: string): ManifestSource {
  if (text.length > MAX_CHARACTERS) throw new UserError(`${path} is over 1 MB. Shorten it with each: or include:`);
  const source = parseLoosely(path, text);
  const errorAt = (keys: KeyPath, problem: string): UserError =>
    new UserError(`${source.place(offsetOf(source, keys))}: ${printable(problem)}`);
  const result = safeParse(manifestSchema, asPeopleMeanIt(source));
  if (result.success) return { path, manifest: inOneSpelling(result.output), errorAt };
  // A misspelt key also shows up as a missing one, and the misspelling is the better hint.
  const issue = result.issues.find(({ expected }) => expected === 'never') ?? result.issues[0];
  const keys = issue.path?.map((step) => step.key as string | number) ?? [];
  throw errorAt(keys, describe(issue, keys));
}
