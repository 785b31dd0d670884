/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/stacks/go/steps.test.js > TAP > the scripts > svc/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
with_flags go build -o /dev/null ./... # Otherwise a single main package leaves a program here.

`

exports[`test/stacks/go/steps.test.js > TAP > the scripts > svc/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use go
go_download

`

exports[`test/stacks/go/steps.test.js > TAP > the scripts > svc/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
each_file '*.go' '!vendor' '!testdata' '!*/testdata' gofmt -w -- "$@"

`

exports[`test/stacks/go/steps.test.js > TAP > the scripts > svc/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use go
each_package go vet -- "$@"

`

exports[`test/stacks/go/steps.test.js > TAP > the scripts > svc/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use go
each_package go test -- "$@"
has_files '*_test.go' || echo 'snuff: no tests'

`
