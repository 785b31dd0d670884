import { type ParseError, parse, stripComments } from 'jsonc-parser';
import { nameOf } from '../model/paths.js';
import { messageOf, UserError } from '../model/user-error.js';

export function syntaxError(place: string, problem: string): UserError {
  return new UserError(`${place}: ${problem.replace(/\.$/, '')}. Fix the file, then run this again`);
}

/** Bun allows comments in a package.json. Undefined for a text with none, or with any other mistake. */
function withComments(text: string): unknown {
  const errors: ParseError[] = [];
  const data = stripComments(text) === text ? undefined : parse(text, errors, { allowTrailingComma: true });
  return errors.length === 0 ? data : undefined;
}

export function parseJson(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const commented = nameOf(path) === 'package.json' ? withComments(text) : undefined;
    if (commented !== undefined) return commented;
    // V8 gives an offset for most mistakes and none for the rest, which it shows in a quotation.
    const message = messageOf(error);
    const quoted = /, (?:\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(message)?.[1];
    const position = /position (\d+)/.exec(message)?.[1];
    const offset = position ? Number(position) : quoted ? text.indexOf(quoted) + quoted.length / 2 : text.length;
    const line = text.slice(0, offset).split('\n').length;
    throw syntaxError(
      `${path}:${line}`,
      `not valid JSON: ${message.replace(/(, (\.\.\.)?"| in JSON| at position).*/s, '')}`,
    );
  }
}
