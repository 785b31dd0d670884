import { data, Evaluator, Lexer, Parser } from '@actions/expressions';

/** What a workflow's expressions can read: `matrix`, `env`, `inputs`, `runner` and `github`. */
export type Contexts = Record<string, unknown>;

const ONLY_IN_A_RUN =
  /\b(?:github\.(?!event_name|workspace)|(?:steps|needs|secrets|vars|job|strategy)[.[]|runner\.(?!os)|hashFiles\()/;
const STATUS = Object.entries({ success: true, always: true, failure: false, cancelled: false }).map(
  ([name, value]) => ({
    name,
    minArgs: 0,
    maxArgs: 0,
    call: () => new data.BooleanData(value),
  }),
);

/** Undefined when only a run could tell. */
export function evaluate(expression: string, contexts: Contexts): unknown {
  if (ONLY_IN_A_RUN.test(expression)) return undefined;
  try {
    const tree = new Parser(new Lexer(expression).lex().tokens, Object.keys(contexts), STATUS).parse();
    const functions = new Map(STATUS.map((one) => [one.name, one]));
    const result = new Evaluator(tree, JSON.parse(JSON.stringify(contexts), data.reviver), functions).evaluate();
    return JSON.parse(JSON.stringify(result, data.replacer));
  } catch {
    return undefined;
  }
}

/** The text with each `${{ … }}` filled in. One that only a run could tell becomes a shell variable of a like name. */
export function interpolate(text: unknown, contexts: Contexts): string {
  return `${text ?? ''}`.replace(/\$\{\{(.*?)\}\}/gs, (_, expression: string) => {
    const value = evaluate(expression, contexts);
    return value === undefined ? `$${expression.trim().replace(/\W+/g, '_')}` : `${value ?? ''}`;
  });
}

/** A value that is one expression keeps its type. */
export function resolve(value: unknown, contexts: Contexts): unknown {
  const expression = typeof value === 'string' ? /^\s*\$\{\{((?:(?!\}\}).)*)\}\}\s*$/s.exec(value)?.[1] : undefined;
  return expression === undefined ? value : evaluate(expression, contexts);
}

/** False when an `if:` holds for no push to a branch and no pull request. */
export function mayHold(condition: unknown, contexts: Contexts): boolean {
  const expression = `${condition ?? true}`.replace(/^\s*\$\{\{|\}\}\s*$/g, '');
  const holds = (part: string, event: string): boolean => {
    if (/^\(?\s*(?:startsWith|contains)\(github\.ref, *'refs\/tags|^github\.ref_type == 'tag'/.test(part)) return false;
    const value = evaluate(part, { ...contexts, github: { event_name: event } });
    return value === undefined || !!value;
  };
  // One part that is false decides, even beside another that cannot be told.
  const parts = /\|\||!\s*\(/.test(expression) ? [expression] : expression.split('&&');
  return ['pull_request', 'push'].some((event) => parts.every((part) => holds(part.trim(), event)));
}
