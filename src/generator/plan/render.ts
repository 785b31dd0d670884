import Handlebars from 'handlebars';
import { shellQuote } from '../../runtime/model/shell-quote.js';
import { templateSources } from '../package-files.js';

type Template = (values: object) => string;

function quote(text: unknown): string {
  if (typeof text !== 'string') throw new Error(`a template quotes ${text}, which is not text`);
  return shellQuote(text);
}

/** Handlebars' strict mode passes over the arguments of helpers, such as `if`. So reading any missing key throws. */
function strictly<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  return new Proxy(value, {
    get(target, key) {
      if (typeof key === 'string' && !(key in target))
        throw new Error(`a template reads "${key}", which was not given`);
      return strictly(Reflect.get(target, key));
    },
  });
}

/** Each source is also a partial, under its name. */
export function compileTemplates(sources: Map<string, string>): Map<string, Template> {
  const engine = Handlebars.create();
  engine.registerHelper({
    quote,
    words: (list: unknown[]) => list.map(quote).join(' '),
    or: (left: unknown, right: unknown) => [left, right].some((value) => value && !Handlebars.Utils.isEmpty(value)),
    isSet: (holder: object, key: string) => key in holder && Reflect.get(holder, key),
    eq: (left: unknown, right: unknown) => left === right,
  });
  const compiled = new Map<string, Template>();
  for (const [name, source] of sources) {
    const template = engine.compile(source.replaceAll('\r\n', '\n'), { noEscape: true, strict: true });
    compiled.set(name, (values) => template(strictly(values)));
    engine.registerPartial(name, template);
  }
  return compiled;
}

let templates: Map<string, Template> | undefined;

/** `name` is `<folder>/<file>` under templates/. */
export function render(name: string, values: object = {}): string {
  templates ??= compileTemplates(templateSources());
  const template = templates.get(name);
  if (!template) throw new Error(`templates/${name}.hbs is missing`);
  return template(values);
}
