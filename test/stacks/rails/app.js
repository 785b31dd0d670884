import { needs } from '../../support/toolchain.js';
import { gemfile } from '../ruby/apps.js';

export const RAILS = needs('ruby', 'bundle', 'rubocop', 'rspec', 'mdl');

export const order = (body = 'cents * 2') => `class Order < ApplicationRecord\n  def double\n    ${body}\n  end\nend\n`;

export const orderSpec = (expected = 4) => `require "rails_helper"

RSpec.describe Order do
  it { expect(Order.create!(cents: 2).double).to eq(${expected}) }
end
`;

export const orderTest = (expected = 4) => `require "test_helper"

class OrderTest < ActiveSupport::TestCase
  test("doubles") { assert_equal ${expected}, Order.create!(cents: 2).double }
end
`;

export const RSPEC = {
  'spec/rails_helper.rb': 'require_relative "../config/environment"\nrequire "rspec/rails"\n',
  'spec/models/order_spec.rb': orderSpec(),
};

export const MINITEST = {
  'test/test_helper.rb':
    'require_relative "../config/environment"\nrequire "rails/test_help"\nActiveSupport::TestCase.parallelize(workers: 2)\n',
  'test/models/order_test.rb': orderTest(),
};

/** The least that boots, with one model in SQLite. */
export const railsApp = (...gems) => ({
  Gemfile: gemfile('railties', 'activerecord', 'sqlite3', ...gems),
  Rakefile: 'require_relative "config/application"\nRails.application.load_tasks\n',
  'README.md': '# Shop\n',
  'config.ru': 'require_relative "config/environment"\nrun Rails.application\n',
  'bin/rails': `#!/usr/bin/env ruby
APP_PATH = File.expand_path("../config/application", __dir__)
require "bundler/setup"
require "rails/commands"
`,
  'config/application.rb': `require "bundler/setup"
require "rails"
require "active_record/railtie"
require "action_controller/railtie"
require "rails/test_unit/railtie"
Bundler.require(*Rails.groups)

module Shop
  class Application < Rails::Application
    config.load_defaults 6.1
    config.eager_load = false
    config.active_support.deprecation = :stderr
  end
end
`,
  'config/environment.rb': 'require_relative "application"\nRails.application.initialize!\n',
  'config/database.yml': 'test:\n  adapter: sqlite3\n  database: db/test.sqlite3\n',
  'db/schema.rb': 'ActiveRecord::Schema.define(version: 0) { create_table(:orders) { |t| t.integer :cents } }\n',
  'app/models/application_record.rb':
    'class ApplicationRecord < ActiveRecord::Base\n  self.abstract_class = true\nend\n',
  'app/models/order.rb': order(),
});

/** Debian has no Brakeman. This installs a gem of that name which records its arguments and objects to `constantize`. */
export function installBrakemanStandIn(repo) {
  const home = `${repo.outside}/gems`;
  repo.write({
    [`${home}/specifications/brakeman-7.0.0.gemspec`]:
      'Gem::Specification.new("brakeman", "7.0.0") { |gem| gem.summary = gem.author = "x"; gem.executables = ["brakeman"] }\n',
    [`${home}/gems/brakeman-7.0.0/bin/brakeman`]: `#!/usr/bin/env ruby
File.write(${JSON.stringify(`${repo.outside}/brakeman-arguments`)}, ARGV.join(" "))
exit(Dir["app/**/*.rb"].any? { |file| File.read(file).include?("constantize") } ? 3 : 0)
`,
    [`${home}/bin/brakeman`]: '#!/usr/bin/env ruby\nload Gem.bin_path("brakeman", "brakeman")\n',
  });
  repo.env.GEM_PATH = `${home}:`;
  repo.env.PATH = `${home}/bin:${repo.env.PATH}`;
}
