// Every pattern here is anchored or starts with a literal, and has no repeat inside another that can take the
// same text, so each costs time in proportion to the line.

/** `suspect` only looks like an error, as a passing test's logging often does; `failure` is the tool's own verdict. */
export type BlockKind = 'plain' | 'logged' | 'style' | 'warning' | 'suspect' | 'failure';

/** The lines about one thing: a test, a diagnostic, a stack trace. */
export interface Block {
  kind: BlockKind;
  start: number;
  lines: string[];
  /** It starts with a diagnostic that is whole in one line, unlike a crash. */
  isOneLine?: boolean;
}

export const MESSAGE =
  /^E {2}|^[\s#]*(?:[\w.:]*(?:Error|Exception)(?::| \[|$)|(?:ERROR|FATAL|Traceback)\b|(?:error|fatal|panic)[:[])|: (?:[Ff]atal )?error\b|Error\)$/;
export const TOTALS = /^ *(?:\S+ +){0,5}[1-9]\d* (?:fail|error|problem|offense)|^[#ℹ] fail /;

const NEUTRAL =
  /^\s*(?:[✓✔√◇] |\(pass\)|ok |PASS\b|--- (?:PASS|SKIP)|# Subtest|Test (?:Case|Suite) )|^(?:===|⎯|[Ff]ailures:|Finished in|Top \d+ slowest|Summary of|\S+\.\w+:$)|^(?: {4})* {2}\.{3}$/;
const LOGGED = /^\s*(?:console\.\w+$|● Console|std(?:out|err) \||-+ Captured |=+ warnings summary|Pending:)|# TODO$/;
const FAILED =
  /^\s*(?:[●×✗✘✖] |not ok |FAIL |--- FAIL|(?:[\d.]+\) )?Failure\/Error|# Unhandled)|^(?:_+ [^_]|---- |thread '|(?:Failure|Error):$)/;
/** A line that starts with its place, as compilers and linters print them. The group is what follows. */
const DIAGNOSTIC = /^[^\s:][^:]*(?:[a-z]:\d+:\d+:?|(?::\d+|\d\)):(?= (?:[Ff]atal|error|warning|note))) (.*)/;
const REMARK = /^(?:note|help|info|[iℹ] )/;
const SEVERITIES: [RegExp, BlockKind][] = [
  [REMARK, 'logged'],
  [/^[CR]: /, 'style'],
  [/^(?:- )?(?:warn|W: |[!⚠] )/i, 'warning'],
];
/** A numbered failure, or the place that a crash prints above its message. */
const PREAMBLE = /^(?: +\d+\) | {2}File "|(?:# )?\S+[a-z]:\d+$)/;
export const CARETS = /^[\s|│]*[\^`][\^~-]*(?: |$)/;

/** The kind of block that `line` starts, if it starts one. `current` is the block that it would otherwise join. */
function kindOpenedBy(line: string, ahead: string[], current: Block): BlockKind | undefined {
  const [first = ''] = current.lines;
  const [next = ''] = ahead;
  const severity = (text: string) => SEVERITIES.find(([pattern]) => pattern.test(text))?.[1] ?? 'failure';
  // The severity is on this line and the place on the next, or the other way round.
  if (/^ *--> /.test(next)) return REMARK.test(line) ? undefined : severity(line);
  if (line.endsWith('━')) return severity(next.trim());
  const said = DIAGNOSTIC.exec(line)?.[1];
  if (said) return REMARK.test(said) && first.startsWith(line.slice(0, line.indexOf(':'))) ? undefined : severity(said);
  if (LOGGED.test(line)) return 'logged';
  if (FAILED.test(line)) return first.startsWith('Pending:') ? undefined : 'failure';
  const isMessage = MESSAGE.test(line);
  if (!isMessage && (NEUTRAL.test(line) || (/^ ?\S/.test(line) && TOTALS.test(line)))) return 'plain';
  if (/^ +\d+\) /.test(line) && current.kind === 'failure') return 'suspect';
  // What belongs to a one-line diagnostic is indented, or is the source that it points at.
  const isOver = current.isOneLine && /^[^\s\d]/.test(line) && !ahead.some((each) => CARETS.test(each));
  if (!isOver && (current.kind === 'failure' || current.kind === 'logged')) return undefined;
  const isTracing =
    current.kind === 'suspect' &&
    (first.startsWith('Traceback') ||
      (current.lines.length < 9 && !current.lines.some((each) => /^\s+at /.test(each))));
  if (!isTracing && (isMessage || PREAMBLE.test(line))) return 'suspect';
  return isOver ? 'plain' : undefined;
}

export function blocksOf(lines: string[]): Block[] {
  let block: Block = { kind: 'plain', start: 0, lines: [] };
  const blocks = [block];
  // For runners that announce a test, print its output, and only later say that it failed.
  const announced = new Map<string, Block>();
  lines.forEach((line, start) => {
    const open = (kind: BlockKind) => {
      block = { kind, start, lines: [], isOneLine: DIAGNOSTIC.test(line) && !/: Fatal|━$/.test(line) };
      blocks.push(block);
    };
    const [, verb, name = ''] = /^\s*(=== [A-Z]+|--- FAIL:) +(\S+)/.exec(line) ?? [];
    const earlier = announced.get(name);
    const kind = kindOpenedBy(line, lines.slice(start + 1, start + 4), block);
    const [first = '', second] = block.lines;
    if (verb && (earlier || kind === 'plain')) {
      if (earlier) block = earlier;
      else open('logged');
      announced.set(name, block);
      if (kind === 'plain') return;
      Object.assign(block, { kind: 'failure', start });
    } else if (/^(?:\(fail\)|(?:# )?Node\.js v)/.test(line)) {
      // These verdicts follow their details: an error, and perhaps its cause.
      if (block.kind !== 'suspect' && block.kind !== 'failure') open('failure');
      const error = blocks.at(-2);
      if (block.kind === 'suspect' && error?.kind === 'suspect') error.kind = 'failure';
      block.kind = 'failure';
      if (line.startsWith('(')) block.lines.unshift(line);
      open('plain');
      return;
    } else if (
      kind &&
      FAILED.test(line) &&
      (second ? /^ +\d+\) /.test(first) && line.includes('Failure/') : /^(?:FAIL|----| +\d+\)) |━$/.test(first))
    ) {
      // A file's name and then a test's name are one heading.
      if (!first.endsWith('━')) block.kind = kind;
    } else if (kind) {
      // What a test printed before it panicked is not the failure.
      if (first.startsWith('---- ') && line.startsWith('thread') && !second?.startsWith('thread'))
        block.kind = 'logged';
      open(kind);
    }
    block.lines.push(line);
  });
  return blocks.sort((a, b) => a.start - b.start);
}
