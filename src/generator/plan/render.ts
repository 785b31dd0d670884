import Handlebars from 'handlebars';
import { shellQuote } from '../../runtime/model/shell-quote.js';
import { templateSources } from '../package-files.js';

let templates: Map<string, Handlebars.TemplateDelegate> | undefined;

function loadTemplates(): Map<string, Handlebars.TemplateDelegate> {
  const engine = Handlebars.create();
  engine.registerHelper({
    quote: (text: unknown) => shellQuote(String(text)),
    words: (list: unknown[] | undefined) => (list ?? []).map((text) => shellQuote(String(text))).join(' '),
    or: (left: unknown, right: unknown) => [left, right].some((value) => value && !Handlebars.Utils.isEmpty(value)),
    eq: (left: unknown, right: unknown) => left === right,
  });
  const compiled = new Map<string, Handlebars.TemplateDelegate>();
  for (const [name, source] of templateSources()) {
    const template = engine.compile(source.replaceAll('\r\n', '\n'), { noEscape: true });
    compiled.set(name, template);
    engine.registerPartial(name, template);
  }
  return compiled;
}

/** `name` is `<folder>/<file>` under templates/. */
export function render(name: string, values: object = {}): string {
  templates ??= loadTemplates();
  const template = templates.get(name);
  if (!template) throw new Error(`templates/${name}.hbs is missing`);
  return template(values);
}
