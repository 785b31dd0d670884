import { relative } from 'node:path';
import { readLines } from './excerpt-lines.js';
import { causeOf, detailOf, type Failure } from './failure.js';
import { printable } from './terminal.js';

/** The least that any harness passes on whole. */
const REASON_CHARACTERS = 8000;
const CONTEXT_CHARACTERS = 2800;
const LEAST_SHARE = 400;
const FILES_LISTED = 60;
const DEFAULT_MAX_OUTPUT = 12_000;

/** One check in a message to an agent. */
interface Section {
  head: string;
  /** What makes this failure the one it is. */
  identity: string[];
  /** The lines under the head, in at most this many characters. */
  body?(room: number): string;
}

/** Cuts from the middle, since a log starts with its context and ends with its error. */
export function fitted(text: string, limit = REASON_CHARACTERS): string {
  if (text.length <= limit) return text;
  const mark = '\n[… truncated …]\n';
  const half = Math.max(1, Math.floor((limit - mark.length) / 2));
  // Half of a surrogate pair is not text, and some harnesses refuse the JSON.
  return `${text.slice(0, half)}${mark}${text.slice(-half)}`.replace(/\p{Cs}/gu, '');
}

export function fileList(paths: string[]): string[] {
  const rest = paths.length - FILES_LISTED;
  return [
    ...paths.slice(0, FILES_LISTED).map((path) => `  ${printable(path)}`),
    ...(rest > 0 ? [`  … and ${rest} more`] : []),
  ];
}

/** A target shows its whole output where that fits; anything else shows its excerpt. */
export function failureSection(failure: Failure, rerun: string, root: string, maxOutput?: number): Section {
  const { check, reason, log } = failure;
  const title = printable(`FAIL ${check.id}: ${causeOf(reason)}`);
  const detail = detailOf(failure);
  const hasLog = log && 'step' in reason && !('paths' in reason);
  const excerpt = detail.map((line) => `  ${line}`).join('\n');
  return {
    head: `${title}\nReproduce: ${rerun}${hasLog ? `\nFull log: ${relative(root, log.path)}` : ''}`,
    identity: [title, ...detail],
    body(room) {
      const limit = Math.min(room, maxOutput ?? DEFAULT_MAX_OUTPUT);
      if (check.kind !== 'target' || !hasLog) return fitted(excerpt, limit);
      const output = readLines(log, []).join('\n');
      if (output.length <= limit || maxOutput) return fitted(output, limit);
      // The failing lines may be in the part that is cut.
      const lead = `${fitted(excerpt, limit / 2)}\nOutput:\n`;
      return lead + fitted(output, limit - lead.length);
    },
  };
}

/** The whole message, within the limit. Checks share the room, and those that get none are counted. */
export function reasonOf(headline: string, sections: Section[], context: string[] = []): string {
  const tail = fitted(context.join('\n'), CONTEXT_CHARACTERS);
  const parts = [headline];
  let room = REASON_CHARACTERS - headline.length - tail.length - 100;
  for (const [index, { head, body }] of sections.entries()) {
    const left = sections.length - index;
    if (index > 0 && room < LEAST_SHARE + head.length) {
      parts.push(`… and ${left} more`);
      break;
    }
    const part = `${head}\n${body?.(Math.max(LEAST_SHARE, room / left - head.length - 3)) ?? ''}`.trimEnd();
    parts.push(part);
    room -= part.length + 2;
  }
  return fitted([...parts, tail].join('\n\n').trimEnd());
}
