/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/stacks/rust/workspace.test.js > TAP > a workspace is one app > bin/_root/build 1`] = `
#!/bin/sh
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use rust
with_flags cargo build --workspace

`

exports[`test/stacks/rust/workspace.test.js > TAP > a workspace is one app > bin/_root/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use rust
cargo_fetch

`

exports[`test/stacks/rust/workspace.test.js > TAP > a workspace is one app > bin/_root/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use rust
each_crate cargo fmt -- "$@"

`

exports[`test/stacks/rust/workspace.test.js > TAP > a workspace is one app > bin/_root/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use rust
each_crate cargo clippy --workspace --all-targets -- -D warnings -- "$@"

`

exports[`test/stacks/rust/workspace.test.js > TAP > a workspace is one app > bin/_root/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use rust
leave_out apart
each_crate cargo test --workspace -- "$@"
has_rust_tests || echo 'snuff: no tests'

`
