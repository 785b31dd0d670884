import { type Code, capturesIn, type Language, type Load, relativeImports } from './language.js';

function loadsIn({ quoted: text }: Code): Load[] {
  const required = capturesIn(text, /\b(?:require|load|autoload[ (]+:\w+,)[ (]+["']([^"'#\n]+)["']/g);
  return [
    ...relativeImports(capturesIn(text, /\brequire_relative[ (]+["']([^"'#\n]+)["']/g)),
    ...required.map((name): Load => ({ kind: name.startsWith('.') ? 'import' : 'module', text: name })),
  ];
}

/** A constant, or the symbol by which an association or a factory names a model. */
const CONSTANT = /\b([A-Z]\w{1,40})\b|\b(?:has_\w+|belongs_to|(?:create|build)\w*)[ (]+:(\w+)/g;

function constantsIn(text: string): string[] {
  const singular = (name: string): string[] => [name, name.replace(/ies$/, 'y'), name.slice(0, -1), name.slice(0, -2)];
  return capturesIn(text, CONSTANT).flatMap((name) => (/^[a-z].*s$/.test(name) ? singular(name) : name));
}

export const ruby: Language = {
  stacks: ['ruby', 'rails'],
  files: /\.(?:rb|rake|ru|gemspec|erb|haml|slim|jbuilder)$|^(?:Gem|Rake)file$/,
  loadsIn,
  constantsIn,
  moduleFolders: ['lib', 'spec', 'test'],
  config: /^(?:Gemfile(?:\.lock)?|\.(?:rubocop|standard|rspec|ruby-version|simplecov|mdl).*)$/,
  // Rails loads a class by its name.
  loadedUnnamed: /^(?:app|lib|config|spec|test)\/.*\.(?:rb|erb)$|^lib$|^\.rspec-local$/,
  variables: [
    ...['RUBYOPT', 'RUBYLIB', 'SPEC_OPTS', 'TESTOPTS', 'RUBOCOP_OPTS', 'RAILS_ENV', 'RACK_ENV', 'DATABASE_URL'],
    ...['BUNDLE_GEMFILE', 'BUNDLE_WITH', 'BUNDLE_WITHOUT'],
  ],
  userSettings: ['.rspec', '.config/rspec/options', '.rubocop.yml'],
};
