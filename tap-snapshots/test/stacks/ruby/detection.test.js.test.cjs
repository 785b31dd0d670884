/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > bare/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
set -eu
CDPATH='' cd -P -- "\${0%build}.."

command -v ruby >/dev/null || { echo 'ruby is not on PATH. Install Ruby, then run this again' >&2 && exit 127; }

# Lists the files that match a pattern, under the given paths or in the whole app, that git does not ignore.
# shellcheck disable=SC2016 # the inner shell expands these
files() {
  pattern=$1
  shift
  { git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" || kill $$; } |
    xargs -0 sh -c 'for file; do case $file in
      .*/* | vendor/* | node_modules/*) ;;
      $0) [ ! -f "$file" ] || printf "./%s\\0" "$file" ;;
    esac; done' "$pattern"
}

# ruby -c would check only the first file.
files '*.rb' | xargs -0 -r ruby -e 'ARGV.grep_v(%r{/(templates|fixtures)/}).each { |file| RubyVM::InstructionSequence.compile_file(file) }'

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > bare/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}.."

command -v bundle >/dev/null || { echo 'bundle is not on PATH. Install Ruby, then run this again' >&2 && exit 127; }
if [ "\${1-}" = --install ]; then
  bundle check >/dev/null || bundle install
else
  # Locks what the Gemfile now asks for. To move a gem within its range: bundle update NAME
  bundle install
fi

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > bare/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%format}.."
for path; do # Make the caller's paths valid from here.
  case $path in /*) ;; *) path=$OLDPWD/\${path#./} ;; esac
  case $path in "$PWD"/*) path=./\${path#"$PWD"/} ;; esac
  [ -e "$path" ] || { printf '%s: no such file or folder: %s\\n' "$0" "$1" >&2 && exit 2; }
  shift && set -- "$@" "$path"
done

command -v bundle >/dev/null || { echo 'bundle is not on PATH. Install Ruby, then run this again' >&2 && exit 127; }
bundle check >/dev/null || bundle install
# shellcheck disable=SC2043 # a list, however short
for gem in rubocop; do
  grep -q "^    $gem (" Gemfile.lock || { echo "$gem is not in the Gemfile. Run: bundle add $gem --group development,test" >&2; exit 127; }
done

# Lists the files that match a pattern, under the given paths or in the whole app, that git does not ignore.
# shellcheck disable=SC2016 # the inner shell expands these
files() {
  pattern=$1
  shift
  { git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" || kill $$; } |
    xargs -0 sh -c 'for file; do case $file in
      .*/* | vendor/* | node_modules/*) ;;
      $0) [ ! -f "$file" ] || printf "./%s\\0" "$file" ;;
    esac; done' "$pattern"
}

# Safe corrections only. What cannot be corrected is for lint to report.
files '*' "$@" | xargs -0 -r bundle exec rubocop -a --fail-level fatal --force-exclusion --only-recognized-file-types

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > bare/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%lint}.."
for path; do # Make the caller's paths valid from here.
  case $path in /*) ;; *) path=$OLDPWD/\${path#./} ;; esac
  case $path in "$PWD"/*) path=./\${path#"$PWD"/} ;; esac
  [ -e "$path" ] || { printf '%s: no such file or folder: %s\\n' "$0" "$1" >&2 && exit 2; }
  shift && set -- "$@" "$path"
done

command -v bundle >/dev/null || { echo 'bundle is not on PATH. Install Ruby, then run this again' >&2 && exit 127; }
bundle check >/dev/null || bundle install
# shellcheck disable=SC2043 # a list, however short
for gem in rubocop; do
  grep -q "^    $gem (" Gemfile.lock || { echo "$gem is not in the Gemfile. Run: bundle add $gem --group development,test" >&2; exit 127; }
done

# Lists the files that match a pattern, under the given paths or in the whole app, that git does not ignore.
# shellcheck disable=SC2016 # the inner shell expands these
files() {
  pattern=$1
  shift
  { git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" || kill $$; } |
    xargs -0 sh -c 'for file; do case $file in
      .*/* | vendor/* | node_modules/*) ;;
      $0) [ ! -f "$file" ] || printf "./%s\\0" "$file" ;;
    esac; done' "$pattern"
}

files '*' "$@" | xargs -0 -r bundle exec rubocop --force-exclusion --only-recognized-file-types

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > bare/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%test}.."
for path; do # Make the caller's paths valid from here.
  case $path in /*) ;; *) path=$OLDPWD/\${path#./} ;; esac
  case $path in "$PWD"/*) path=./\${path#"$PWD"/} ;; esac
  [ -e "$path" ] || { printf '%s: no such file or folder: %s\\n' "$0" "$1" >&2 && exit 2; }
  shift && set -- "$@" "$path"
done

command -v bundle >/dev/null || { echo 'bundle is not on PATH. Install Ruby, then run this again' >&2 && exit 127; }
bundle check >/dev/null || bundle install
# shellcheck disable=SC2043 # a list, however short
for gem in rspec simplecov; do
  grep -q "^    $gem (" Gemfile.lock || { echo "$gem is not in the Gemfile. Run: bundle add $gem --group development,test" >&2; exit 127; }
done

# Runs before the tests: picks those under the given paths, and writes lcov when SNUFF_COVERAGE names a file.
# shellcheck disable=SC2016 # this is Ruby
setup='
  PATHS = ARGV.slice!(0..-1).map { |path| File.join(File.realpath(path), "") }
  def tests_matching(glob)
    tests = Dir[glob].sort.grep_v(%r{^\\w+/(fixtures/|dummy/|support/test_)|/(test|spec)_helper\\.rb$})
    return tests if PATHS.empty?
    tests.select { |test| File.join(File.realpath(test), "").start_with?(*PATHS) }
  end
  if (report = ENV.delete("SNUFF_COVERAGE"))
    require "coverage"
    Coverage.start(lines: true, branches: true)
    def Coverage.start(*) end # so that a test helper shares this measurement
    def Coverage.result(*) peek_result end
  end
  require "bundler/setup"
  require "simplecov"
  def SimpleCov.process_result(*) 0 end if PATHS.any? # its minimum is for the whole suite
  root = File.join(Dir.pwd, "")
  report && at_exit do
    results = Coverage.result.select { |path, _| path.start_with?(root) }
    kept = SimpleCov::Result.new(results).files.to_h { |file| [file.filename, file] }
    records = results.map do |path, _|
      lines = Array(kept[path]&.lines).reject(&:skipped?).map { |line| [line.number, line.coverage] }
      branches = Array(kept[path]&.branches).reject(&:skipped?).map { |branch| [branch.report_line, branch.coverage] }
      ["SF:#{path}", *lines.select(&:last).map { |line, hits| "DA:#{line},#{hits}" },
       *branches.map.with_index { |(line, hits), id| "BRDA:#{line},0,#{id},#{hits}" }, "end_of_record\\n"].join("\\n")
    end
    File.write(report, records.join, mode: "a") # each parallel worker adds its own
  end
'

# shellcheck disable=SC2016 # this is Ruby
ruby -e "$setup" -e '
  specs = tests_matching("{spec,test}/**/*_spec.rb")
  if specs.empty? then puts "snuff: no tests"; exit end
  ARGV.replace(specs) if PATHS.any?
  $0 = "rspec" # under any other name it has no default path
  load Gem.bin_path("rspec-core", "rspec")
' -- "$@"

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > own/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
set -eu
CDPATH='' cd -P -- "\${0%build}.."

command -v ruby >/dev/null || { echo 'ruby is not on PATH. Install Ruby, then run this again' >&2 && exit 127; }

# Lists the files that match a pattern, under the given paths or in the whole app, that git does not ignore.
# shellcheck disable=SC2016 # the inner shell expands these
files() {
  pattern=$1
  shift
  { git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" || kill $$; } |
    xargs -0 sh -c 'for file; do case $file in
      .*/* | vendor/* | node_modules/* | "it'\\''s nested"/*) ;;
      $0) [ ! -f "$file" ] || printf "./%s\\0" "$file" ;;
    esac; done' "$pattern"
}

# ruby -c would check only the first file.
files '*.rb' | xargs -0 -r ruby -e 'ARGV.grep_v(%r{/(templates|fixtures)/}).each { |file| RubyVM::InstructionSequence.compile_file(file) }'

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > own/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}.."

command -v bundle >/dev/null || { echo 'bundle is not on PATH. Install Ruby, then run this again' >&2 && exit 127; }
if [ "\${1-}" = --install ]; then
  bundle check >/dev/null || bundle install
else
  # Locks what the Gemfile now asks for. To move a gem within its range: bundle update NAME
  bundle install
fi

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > own/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%format}.."
for path; do # Make the caller's paths valid from here.
  case $path in /*) ;; *) path=$OLDPWD/\${path#./} ;; esac
  case $path in "$PWD"/*) path=./\${path#"$PWD"/} ;; esac
  [ -e "$path" ] || { printf '%s: no such file or folder: %s\\n' "$0" "$1" >&2 && exit 2; }
  shift && set -- "$@" "$path"
done

command -v bundle >/dev/null || { echo 'bundle is not on PATH. Install Ruby, then run this again' >&2 && exit 127; }
bundle check >/dev/null || bundle install

# Lists the files that match a pattern, under the given paths or in the whole app, that git does not ignore.
# shellcheck disable=SC2016 # the inner shell expands these
files() {
  pattern=$1
  shift
  { git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" || kill $$; } |
    xargs -0 sh -c 'for file; do case $file in
      .*/* | vendor/* | node_modules/* | "it'\\''s nested"/*) ;;
      $0) [ ! -f "$file" ] || printf "./%s\\0" "$file" ;;
    esac; done' "$pattern"
}

# Safe corrections only. What cannot be corrected is for lint to report.
files '*' "$@" | xargs -0 -r bundle exec standardrb --fix --fail-level fatal --force-exclusion --only-recognized-file-types

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > own/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%lint}.."
for path; do # Make the caller's paths valid from here.
  case $path in /*) ;; *) path=$OLDPWD/\${path#./} ;; esac
  case $path in "$PWD"/*) path=./\${path#"$PWD"/} ;; esac
  [ -e "$path" ] || { printf '%s: no such file or folder: %s\\n' "$0" "$1" >&2 && exit 2; }
  shift && set -- "$@" "$path"
done

command -v bundle >/dev/null || { echo 'bundle is not on PATH. Install Ruby, then run this again' >&2 && exit 127; }
bundle check >/dev/null || bundle install

# Lists the files that match a pattern, under the given paths or in the whole app, that git does not ignore.
# shellcheck disable=SC2016 # the inner shell expands these
files() {
  pattern=$1
  shift
  { git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" || kill $$; } |
    xargs -0 sh -c 'for file; do case $file in
      .*/* | vendor/* | node_modules/* | "it'\\''s nested"/*) ;;
      $0) [ ! -f "$file" ] || printf "./%s\\0" "$file" ;;
    esac; done' "$pattern"
}

files '*' "$@" | xargs -0 -r bundle exec standardrb --force-exclusion --only-recognized-file-types

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > own/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%test}.."
for path; do # Make the caller's paths valid from here.
  case $path in /*) ;; *) path=$OLDPWD/\${path#./} ;; esac
  case $path in "$PWD"/*) path=./\${path#"$PWD"/} ;; esac
  [ -e "$path" ] || { printf '%s: no such file or folder: %s\\n' "$0" "$1" >&2 && exit 2; }
  shift && set -- "$@" "$path"
done

command -v bundle >/dev/null || { echo 'bundle is not on PATH. Install Ruby, then run this again' >&2 && exit 127; }
bundle check >/dev/null || bundle install
# shellcheck disable=SC2043 # a list, however short
for gem in minitest; do
  grep -q "^    $gem (" Gemfile.lock || { echo "$gem is not in the Gemfile. Run: bundle add $gem --group development,test" >&2; exit 127; }
done

# Runs before the tests: picks those under the given paths, and writes lcov when SNUFF_COVERAGE names a file.
# shellcheck disable=SC2016 # this is Ruby
setup='
  PATHS = ARGV.slice!(0..-1).map { |path| File.join(File.realpath(path), "") }
  def tests_matching(glob)
    tests = Dir[glob].sort.grep_v(%r{^\\w+/(fixtures/|dummy/|support/test_)|/(test|spec)_helper\\.rb$})
    return tests if PATHS.empty?
    tests.select { |test| File.join(File.realpath(test), "").start_with?(*PATHS) }
  end
  if (report = ENV.delete("SNUFF_COVERAGE"))
    require "coverage"
    Coverage.start(lines: true, branches: true)
    def Coverage.start(*) end # so that a test helper shares this measurement
    def Coverage.result(*) peek_result end
  end
  require "bundler/setup"
  root = File.join(Dir.pwd, "")
  report && at_exit do
    results = Coverage.result.select { |path, _| path.start_with?(root) }
    records = results.map do |path, result|
      lines = result[:lines].map.with_index(1) { |hits, line| [line, hits] }
      branches = result[:branches].values.flat_map(&:to_a).map { |branch, hits| [branch[2], hits] }
      ["SF:#{path}", *lines.select(&:last).map { |line, hits| "DA:#{line},#{hits}" },
       *branches.map.with_index { |(line, hits), id| "BRDA:#{line},0,#{id},#{hits}" }, "end_of_record\\n"].join("\\n")
    end
    File.write(report, records.join, mode: "a") # each parallel worker adds its own
  end
'

ruby -Ilib -Itest -Ispec -e "$setup" -e '
  tests = tests_matching("{spec,test}/**/{*_test,test_*,*_spec,spec_*}.rb")
  if tests.empty? then puts "snuff: no tests"; exit end
  require "minitest/autorun"
  tests.each { |test| require File.expand_path(test) }
' -- "$@"

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > web/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
set -eu
CDPATH='' cd -P -- "\${0%build}.."

command -v bundle >/dev/null || { echo 'bundle is not on PATH. Install Ruby, then run this again' >&2 && exit 127; }
bundle check >/dev/null || bundle install
RAILS_ENV="test" DISABLE_SPRING=1 bundle exec rails zeitwerk:check

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > web/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}.."

command -v bundle >/dev/null || { echo 'bundle is not on PATH. Install Ruby, then run this again' >&2 && exit 127; }
if [ "\${1-}" = --install ]; then
  bundle check >/dev/null || bundle install
else
  # Locks what the Gemfile now asks for. To move a gem within its range: bundle update NAME
  bundle install
fi

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > web/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%format}.."
for path; do # Make the caller's paths valid from here.
  case $path in /*) ;; *) path=$OLDPWD/\${path#./} ;; esac
  case $path in "$PWD"/*) path=./\${path#"$PWD"/} ;; esac
  [ -e "$path" ] || { printf '%s: no such file or folder: %s\\n' "$0" "$1" >&2 && exit 2; }
  shift && set -- "$@" "$path"
done

echo "format: nothing to do; lint corrects the style"

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > web/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%lint}.."
for path; do # Make the caller's paths valid from here.
  case $path in /*) ;; *) path=$OLDPWD/\${path#./} ;; esac
  case $path in "$PWD"/*) path=./\${path#"$PWD"/} ;; esac
  [ -e "$path" ] || { printf '%s: no such file or folder: %s\\n' "$0" "$1" >&2 && exit 2; }
  shift && set -- "$@" "$path"
done

command -v bundle >/dev/null || { echo 'bundle is not on PATH. Install Ruby, then run this again' >&2 && exit 127; }
bundle check >/dev/null || bundle install
# shellcheck disable=SC2043 # a list, however short
for gem in rubocop brakeman mdl; do
  grep -q "^    $gem (" Gemfile.lock || { echo "$gem is not in the Gemfile. Run: bundle add $gem --group development,test" >&2; exit 127; }
done

# Lists the files that match a pattern, under the given paths or in the whole app, that git does not ignore.
# shellcheck disable=SC2016 # the inner shell expands these
files() {
  pattern=$1
  shift
  { git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" || kill $$; } |
    xargs -0 sh -c 'for file; do case $file in
      .*/* | vendor/* | node_modules/*) ;;
      $0) [ ! -f "$file" ] || printf "./%s\\0" "$file" ;;
    esac; done' "$pattern"
}

files '*' "$@" | xargs -0 -r bundle exec rubocop -A --force-exclusion --only-recognized-file-types
files '*.md' "$@" | xargs -0 -r bundle exec mdl
# Brakeman follows data from file to file, so it reads the whole app or nothing.
if files '*' "$@" | tr '\\0' '\\n' | grep -E '^\\./(app/|lib/|config/|Gemfile)' >/dev/null; then
  bundle exec brakeman --quiet --no-pager --exit-on-warn --exit-on-error --except EOLRails,EOLRuby
fi

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > web/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%test}.."
for path; do # Make the caller's paths valid from here.
  case $path in /*) ;; *) path=$OLDPWD/\${path#./} ;; esac
  case $path in "$PWD"/*) path=./\${path#"$PWD"/} ;; esac
  [ -e "$path" ] || { printf '%s: no such file or folder: %s\\n' "$0" "$1" >&2 && exit 2; }
  shift && set -- "$@" "$path"
done

command -v bundle >/dev/null || { echo 'bundle is not on PATH. Install Ruby, then run this again' >&2 && exit 127; }
bundle check >/dev/null || bundle install
# shellcheck disable=SC2043 # a list, however short
for gem in rspec-rails simplecov; do
  grep -q "^    $gem (" Gemfile.lock || { echo "$gem is not in the Gemfile. Run: bundle add $gem --group development,test" >&2; exit 127; }
done
export RAILS_ENV=test DISABLE_SPRING=1
# This fails until the first migration has written a schema.
if [ -f db/schema.rb ] || [ -f db/structure.sql ]; then bundle exec rails db:test:prepare; fi

# Runs before the tests: picks those under the given paths, and writes lcov when SNUFF_COVERAGE names a file.
# shellcheck disable=SC2016 # this is Ruby
setup='
  PATHS = ARGV.slice!(0..-1).map { |path| File.join(File.realpath(path), "") }
  def tests_matching(glob)
    tests = Dir[glob].sort.grep_v(%r{^\\w+/(fixtures/|dummy/|support/test_)|/(test|spec)_helper\\.rb$})
    return tests.grep_v(%r{^\\w+/system/}) if PATHS.empty?
    tests.select { |test| File.join(File.realpath(test), "").start_with?(*PATHS) }
  end
  if (report = ENV.delete("SNUFF_COVERAGE"))
    require "coverage"
    Coverage.start(lines: true, branches: true)
    def Coverage.start(*) end # so that a test helper shares this measurement
    def Coverage.result(*) peek_result end
  end
  require "bundler/setup"
  require "simplecov"
  def SimpleCov.process_result(*) 0 end if PATHS.any? # its minimum is for the whole suite
  root = File.join(Dir.pwd, "")
  report && at_exit do
    results = Coverage.result.select { |path, _| path.start_with?(root) }
    kept = SimpleCov::Result.new(results).files.to_h { |file| [file.filename, file] }
    records = results.map do |path, _|
      lines = Array(kept[path]&.lines).reject(&:skipped?).map { |line| [line.number, line.coverage] }
      branches = Array(kept[path]&.branches).reject(&:skipped?).map { |branch| [branch.report_line, branch.coverage] }
      ["SF:#{path}", *lines.select(&:last).map { |line, hits| "DA:#{line},#{hits}" },
       *branches.map.with_index { |(line, hits), id| "BRDA:#{line},0,#{id},#{hits}" }, "end_of_record\\n"].join("\\n")
    end
    File.write(report, records.join, mode: "a") # each parallel worker adds its own
  end
'

# Runs Ruby, and fails on a warning about this app's own code. Warnings about gems are dropped.
errors=$(mktemp)
trap 'rm -f "$errors"' EXIT
strict_ruby() {
  status=0
  ruby -w "$@" 2>"$errors" || status=$?
  root=$(pwd -P)/ awk '
    /: warning: |DEPRECATION WARNING/ && index($0, ENVIRON["root"]) && !/^[^ ]*\\/gems\\// { own = 1; print; next }
    !/^[^ ]+: warning: / { print }
    END { if (own) print "error: warnings in the code of this app fail its tests"; exit own }
  ' "$errors" >&2
  return "$status"
}

# shellcheck disable=SC2016 # this is Ruby
strict_ruby -e "$setup" -e '
  specs = tests_matching("{spec,test}/**/*_spec.rb")
  if specs.empty? then puts "no specs"; exit end
  ARGV.replace(specs) if PATHS.any?
  ARGV.replace(["--exclude-pattern", "spec/system/**/*"]) if PATHS.empty?
  $0 = "rspec" # under any other name it has no default path
  load Gem.bin_path("rspec-core", "rspec")
' -- "$@"
strict_ruby -e "$setup" -e '
  tests = tests_matching("test/**/*_test.rb")
  if tests.empty? then puts "no tests"; exit end
  ARGV.replace(["test", *(tests if PATHS.any?)])
  load "bin/rails"
' -- "$@"

`
