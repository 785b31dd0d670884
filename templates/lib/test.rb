# rubocop:disable all
# Runs an app's tests for ruby.sh, and appends lcov to the file that SNUFF_COVERAGE names.
#
#   ruby test.rb [--rails] [--shared] rspec|minitest|test-unit [PATH...] -- [FLAG...]
#
# --shared says that the app has a second runner.
module SnuffTest
  HELPERS = %r{^\w+/(fixtures/|dummy/|support/test_)|/(test|spec)_helper\.rb$}.freeze

  # Makes a test helper that measures coverage share our measurement.
  module SharedCoverage
    def start(*); end

    def result(*)
      peek_result
    end
  end

  # SimpleCov's minimum is for the whole suite.
  module NoMinimum
    def process_result(*)
      0
    end
  end

  # What the Rakefile's usual test task names. Loading the file could start anything, so it is only read.
  class RakeTask
    MINITEST = /TestTask\.(?:new|create)[ (]*(?:["':]?test\b.*?)?\)? *(?:do|\{)/.freeze
    RSPEC = /RSpec::Core::RakeTask\.new[ (]*(?:["':]spec\b["']?)?\)? *(?:do|\{)/.freeze

    def initialize(opening)
      text = Dir["[Rr]akefile{,.rb}"].map { |path| File.read(path, encoding: "UTF-8").scrub }.join
      @body = text.gsub(/^\s*#.*/, "")[/#{opening}(.*?)(?:^\s*end\b|\}\s*$)/m, 1].to_s
    end

    def tests
      wanted, unwanted = setting("pattern|test_files|test_globs").split(/\.exclude\b| - /, 2)
      Dir[*words(wanted)].grep(/\.rb\z/) - Dir[*words(unwanted)]
    end

    def libs
      words(setting("libs"))
    end

    def requires
      words(setting("ruby_opts")).join(" ").scan(/(?:^| )-r ?(\S+)/).flatten
    end

    private

    def setting(names)
      @body.scan(/\w\.(?:#{names})\b((?:\[[^\]]*\]|.)*)/).join(" ")
    end

    def words(code)
      code.to_s.scan(/["']([^"']+)["']|%w[\[(]([^\])]*)/).flat_map { |quoted, list| quoted || list.split }
    end
  end

  # Lines and branches. Where the app has SimpleCov, its filters and :nocov: apply.
  class Lcov
    def initialize(root)
      @root = File.join(root, "")
      require "coverage"
      Coverage.start(lines: true, branches: true)
      Coverage.singleton_class.prepend(SharedCoverage)
    end

    def text
      results = Coverage.result.select { |path, _| path.start_with?(@root) }
      return results.map { |path, result| plain_record(path, result) }.join unless defined?(SimpleCov)

      kept = SimpleCov::Result.new(results).files.to_h { |file| [file.filename, file] }
      results.keys.map { |path| kept[path] ? simplecov_record(kept[path]) : record(path, [], []) }.join
    end

    private

    def plain_record(path, result)
      lines = result[:lines].map.with_index(1) { |hits, line| [line, hits] }
      branches = result[:branches].values.flat_map(&:to_a).map { |branch, hits| [branch[2], hits] }
      record(path, lines, branches)
    end

    def simplecov_record(file)
      lines = file.lines.reject(&:skipped?).map { |line| [line.number, line.coverage] }
      branches = file.branches.reject(&:skipped?).map { |branch| [branch.report_line, branch.coverage] }
      record(file.filename, lines, branches)
    end

    def record(path, lines, branches)
      line_hits = lines.select(&:last).map { |line, hits| "DA:#{line},#{hits}\n" }
      branch_hits = branches.map.with_index { |(line, hits), id| "BRDA:#{line},0,#{id},#{hits}\n" }
      ["SF:#{path}\n", *line_hits, *branch_hits, "end_of_record\n"].join
    end
  end

  class Run
    def initialize(arguments)
      ours = arguments.take_while { |word| word != "--" }
      @flags = arguments.drop(ours.size + 1)
      @rails = ours.delete("--rails")
      @shared = ours.delete("--shared")
      @runner = ours.shift
      @paths = ours.map { |path| as_folder(path) }
    end

    def start
      report = ENV.delete("SNUFF_COVERAGE").to_s
      lcov = Lcov.new(Dir.pwd) unless report.empty?
      require "bundler/setup"
      load_simplecov if Gem.loaded_specs.key?("simplecov")
      at_exit { File.write(report, lcov.text, mode: "a") } if lcov # Each parallel worker adds its own.
      case @runner
      when "rspec" then rspec
      when "minitest" then @rails ? rails : require_tests("minitest", "minitest/autorun")
      when "test-unit" then require_tests("test-unit", "test/unit")
      else abort "#{@runner} is not a runner. Use rspec, minitest or test-unit"
      end
    end

    private

    def as_folder(path)
      File.join(File.realpath(path), "")
    end

    def load_simplecov
      require "simplecov"
      SimpleCov.singleton_class.prepend(NoMinimum) if @paths.any? || @flags.any?
    end

    def tests_matching(glob, more = [])
      tests = (Dir[glob] | more).sort.grep_v(HELPERS)
      return tests.select { |test| as_folder(test).start_with?(*@paths) } if @paths.any?

      @rails ? tests.grep_v(%r{^\w+/system/}) : tests
    end

    def no_tests
      puts @shared ? "No tests for #{@runner}." : "snuff: no tests"
    end

    def need(name, gem = name)
      return if Gem.loaded_specs.key?(name)

      warn "#{gem} is not in the Gemfile. Run: bundle add #{gem} --group development,test"
      exit 127
    end

    def rspec
      need("rspec-core", @rails ? "rspec-rails" : "rspec")
      options = File.exist?(".rspec") ? File.binread(".rspec") : ""
      finds_its_own = @paths.empty? && options.match?(/--pattern|--default-path|-P\b/)
      named = RakeTask.new(RakeTask::RSPEC).tests.grep_v(%r{\Aspec/.*_spec\.rb\z})
      specs = tests_matching("{spec,test}/**/*_spec.rb", named)
      return no_tests if specs.empty? && !finds_its_own

      skips_system = @rails && !options.include?("--exclude-pattern")
      whole_suite = skips_system ? ["--exclude-pattern", "spec/system/**/*"] : []
      ARGV.replace(strict_rspec + @flags + (@paths.any? || named.any? ? specs : whole_suite))
      $0 = "rspec" # Under any other name it has no default path.
      load Gem.bin_path("rspec-core", "rspec")
    end

    # A clone has neither ~/.rspec nor .rspec-local, and a run that a focus has narrowed says nothing of the rest.
    def strict_rspec
      return [] if ["", "0", "false"].include?(ENV["CI"].to_s)

      require "rspec/core"
      RSpec.configuration.before(:suite) do
        focused = RSpec.world.all_examples.find { |example| example.metadata[:focus] }
        raise "#{focused.location} is focused. Remove the focus" if focused && RSpec.configuration.inclusion_filter[:focus]
      end
      ["--options", ".rspec"]
    end

    def rails
      tests = tests_matching("test/**/*_test.rb")
      return no_tests if tests.empty?

      ARGV.replace(["test", *@flags, *(tests if @paths.any?)])
      load "bin/rails"
    end

    def require_tests(gem, library)
      task = RakeTask.new(RakeTask::MINITEST)
      glob = @shared ? "test/**/{*_test,test_*}.rb" : "{spec,test}/**/{*_test,test_*,*_spec,spec_*}.rb"
      tests = tests_matching(glob, task.tests)
      return no_tests if tests.empty?

      need(gem)
      $LOAD_PATH.unshift(*(%w[lib test spec] | task.libs).map { |folder| File.expand_path(folder) })
      ARGV.replace(@flags)
      [*task.requires, library].each { |name| require name }
      tests.each { |test| require File.expand_path(test) }
    end
  end
end

SnuffTest::Run.new(ARGV.dup).start
# rubocop:enable all
