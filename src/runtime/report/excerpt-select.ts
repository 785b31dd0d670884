import { type Block, type BlockKind, blocksOf, CARETS, MESSAGE, TOTALS } from './excerpt-blocks.js';

const PLACE = /\w\.[a-z]\w{0,9}(?:(?::|\(|", line )\d| format ━)/;
const LIBRARY = /node_modules|site-packages|\/gems\/\d|\bnode:|<frozen |\/lib\/python/;
const ABSOLUTE = /(?:^|[\s("']|file:\/\/)\/\w/;
/** Rules, carets, numbered source, stack frames that name no file, and the bookkeeping of TAP. */
const FILLER =
  /^E?[^\p{L}\p{N}]*$|^[\d ]*[|│](?! *[\^+-]+ \S)|^ *[-+] (?:Expected|Received|actual -)|\(<anonymous>\)$|\bnode:\w|^ *(?:duration_ms|failureType|type|operator|stack): |\(\{?0x|goroutine \d|RUST_BACKTRACE/u;
const LATER_BLOCK_LINES = 4;

/** The `count` lines of a block that say most, in their order: its heading, what went wrong, and where. */
function digest(lines: string[], count: number, isOwn: (line: string) => boolean): string[] {
  const isMessage = (line: string) => MESSAGE.test(line);
  const useful = lines.filter(
    (line, index) =>
      index === 0 ||
      isOwn(line) ||
      isMessage(line) ||
      CARETS.test(lines[index + 1] ?? '') ||
      !(PLACE.test(line) || FILLER.test(line)),
  );
  const message = Math.max(0, useful.findIndex(isMessage));
  const lastMessage = useful.findLastIndex(isMessage);
  const places = useful.flatMap((line, index) => (isOwn(line) ? index : []));
  const following = (from: number, length: number) => Array.from({ length }, (_, offset) => from + offset);
  // A JavaScript stack starts at the fault and a Python one ends there, so both ends are kept.
  const wanted = new Set([
    message,
    places[0] ?? 0,
    0,
    message + 1,
    places.at(-1) ?? 0,
    lastMessage,
    // In a long comparison, the lines that differ.
    ...useful.flatMap((line, index) => (index > message && /^[E ]*[-+] /.test(line) ? index : [])).slice(0, 2),
    ...following(message + 2, 2),
    places[1] ?? 0,
    1,
    lastMessage + 1,
    useful.findIndex((line) => /^ *>/.test(line)),
    ...following(message, Math.min(count, useful.length)),
  ]);
  const kept = new Set([...wanted].filter((index) => useful[index]).slice(0, count));
  return useful.filter((_, index) => kept.has(index));
}

/** At most `limit` of `lines`: the first failure in some detail, then the others in brief. */
export function selectLines(lines: string[], limit: number, root: string): string[] {
  if (lines.length <= limit) return lines;
  const isOwn = (line: string) =>
    PLACE.test(line) && !LIBRARY.test(line) && (line.includes(root) || !ABSOLUTE.test(line));
  const isPlaced = (block: Block) => block.lines.some(isOwn);
  const blocks = blocksOf(lines);
  const failures = blocks.filter(
    (block) => block.kind === 'failure' && (isPlaced(block) || block.lines.some((line) => MESSAGE.test(line))),
  );

  const fill = (chosen: Block[], room: number) => {
    const shown: string[] = [];
    const seen = new Set<string>();
    for (const block of chosen) {
      const share = shown.length > 0 ? LATER_BLOCK_LINES : chosen.length > 1 ? Math.max(9, room / 2) : room;
      const part = digest(block.lines, Math.min(share, room), isOwn);
      // Runners repeat their failures in a summary, and compilers once for each job.
      const gist = `${digest(block.lines, 2, isOwn)}`;
      if (seen.has(gist)) continue;
      if (shown.length + part.length > room) break;
      seen.add(gist);
      for (const line of part) shown.push(line);
    }
    return shown;
  };

  if (failures.length > 0) {
    // With no count of failures, a later command in the step may be what failed.
    const last = lines.at(-1) ?? '';
    const ending =
      lines.findLast((line) => TOTALS.test(line) && !line.includes('Error:')) ??
      (blocks.at(-1)?.kind === 'failure' || /^(?:✔|ok) /.test(last) ? undefined : last);
    const shown = fill(failures, ending && limit > 5 ? limit - 1 : limit);
    return ending && shown.length < limit && !shown.includes(ending) ? [...shown, ending] : shown;
  }

  // With no verdict from the tool, the best guess shares the space with the end of the log.
  const tailStart = lines.length - Math.ceil(limit / 3);
  const ofKind = (kind: BlockKind) => blocks.filter((block) => block.kind === kind);
  const isBeforeTail = (block: Block) => block.start < tailStart;
  const warnings = [...ofKind('warning'), ...ofKind('style')].filter(isPlaced);
  const guesses = [
    ofKind('suspect').filter(isBeforeTail).filter(isPlaced),
    ofKind('failure').filter(isBeforeTail),
    warnings,
    ofKind('suspect').filter(isBeforeTail),
  ];
  const guess = guesses.find((each) => each.length > 0) ?? [];
  const shown = fill(guess, limit - Math.ceil(limit / 3));
  const already = new Set(shown);
  const onlyWarnings = guess === warnings;
  const tail = lines.slice(onlyWarnings ? -2 : shown.length - limit);
  return [...shown, ...tail.filter((line) => !already.has(line) && !(onlyWarnings && FILLER.test(line)))];
}
