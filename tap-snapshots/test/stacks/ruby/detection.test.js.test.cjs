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
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
each_changed_file '*.rb' '!.*/*' '!vendor' '!node_modules' '!templates' '!*/templates' '!fixtures' '!*/fixtures' ruby "$REPO_ROOT/bin/_lib/compile.rb"

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > bare/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use ruby
bundle_install

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > bare/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use ruby
need_gems rubocop
each_changed_file '*' '!.*/*' '!vendor' '!node_modules' bundle exec rubocop -a --fail-level fatal --force-exclusion --only-recognized-file-types -- "$@"

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > bare/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use ruby
need_gems rubocop
new_findings each_changed_file '*' '!.*/*' '!vendor' '!node_modules' bundle exec rubocop --force-exclusion --only-recognized-file-types --format emacs -- "$@"

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > bare/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use ruby
ruby_test rspec -- "$@"

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > own/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
leave_out 'it'\\''s nested'
each_changed_file '*.rb' '!.*/*' '!vendor' '!node_modules' '!templates' '!*/templates' '!fixtures' '!*/fixtures' ruby "$REPO_ROOT/bin/_lib/compile.rb"

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > own/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use ruby
bundle_install

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > own/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use ruby
leave_out 'it'\\''s nested'
need_gems standard
each_changed_file '*' '!.*/*' '!vendor' '!node_modules' bundle exec standardrb --fix --fail-level fatal --force-exclusion --only-recognized-file-types -- "$@"

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > own/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use ruby
leave_out 'it'\\''s nested'
need_gems standard
new_findings each_changed_file '*' '!.*/*' '!vendor' '!node_modules' bundle exec standardrb --force-exclusion --only-recognized-file-types --format emacs -- "$@"

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > own/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use ruby
ruby_test minitest -- "$@"

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > web/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
each_changed_file '*.rb' '!.*/*' '!vendor' '!node_modules' '!templates' '!*/templates' '!fixtures' '!*/fixtures' ruby "$REPO_ROOT/bin/_lib/compile.rb"

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > web/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use ruby
bundle_install

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > web/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
echo 'Nothing to do for Ruby: lint corrects the style.'

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > web/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use ruby
need_gems rubocop brakeman mdl
new_findings each_changed_file '*' '!.*/*' '!vendor' '!node_modules' bundle exec rubocop -A --force-exclusion --only-recognized-file-types --format emacs -- "$@"
new_findings each_changed_file '*.md' '!.*/*' '!vendor' '!node_modules' bundle exec mdl -- "$@"
new_findings in_changed_files 'app/*' 'lib/*' 'config/*' 'Gemfile*' bundle exec brakeman --quiet --no-pager --exit-on-warn --exit-on-error --except EOLRails,EOLRuby --format tabs -- "$@"

`

exports[`test/stacks/ruby/detection.test.js > TAP > the scripts > web/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use ruby
rails_test --prepare-db --warnings=changed_files -w rspec minitest -- "$@"

`
