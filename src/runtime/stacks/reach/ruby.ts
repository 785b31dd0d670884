import { type Code, capturesIn, type Language, type Load, relativeImports } from './language.js';

function loadsIn({ quoted: text }: Code): Load[] {
  const required = capturesIn(text, /\b(?:require|load|autoload[ (]+:\w+,)[ (]+["']([^"'#\n]+)["']/g);
  return [
    ...relativeImports(capturesIn(text, /\brequire_relative[ (]+["']([^"'#\n]+)["']/g)),
    ...required.map((name): Load => ({ kind: name.startsWith('.') ? 'import' : 'module', text: name })),
  ];
}

export const ruby: Language = {
  stacks: ['ruby', 'rails'],
  files: /\.(?:rb|rake|ru|gemspec)$|^(?:Gem|Rake)file$/,
  loadsIn,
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
