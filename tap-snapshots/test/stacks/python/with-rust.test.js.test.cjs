/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/stacks/python/with-rust.test.js > TAP > the scripts > bin/_root/build 1`] = `
#!/bin/sh
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use python rust
in_venv uv sync --quiet --frozen --inexact --reinstall-package shop --no-build-isolation-package shop
each_changed_file '*.py' .venv/bin/python -m compileall -q -f --invalidation-mode checked-hash
with_flags cargo build --workspace

`

exports[`test/stacks/python/with-rust.test.js > TAP > the scripts > bin/_root/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use python rust
uv_sync
cargo_fetch

`

exports[`test/stacks/python/with-rust.test.js > TAP > the scripts > bin/_root/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
each_changed_file '*.py' '*.pyi' .venv/bin/ruff format --force-exclude --no-cache -- "$@"
each_changed_file '*.rs' '!vendor' '!*/fixtures' rustfmt --edition 2021 --config skip_children=true -- "$@"

`

exports[`test/stacks/python/with-rust.test.js > TAP > the scripts > bin/_root/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use rust
new_findings each_changed_file '*.py' '*.pyi' .venv/bin/ruff check --force-exclude --no-cache --no-fix --output-format concise -- "$@"
new_findings in_changed_files '*.rs' each_crate cargo clippy --workspace --all-targets '--message-format=short' -- --cap-lints warn -- "$@"

`

exports[`test/stacks/python/with-rust.test.js > TAP > the scripts > bin/_root/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use python rust
in_venv uv sync --quiet --frozen --inexact --reinstall-package shop --no-build-isolation-package shop
python_test --meter pytest-cov pytest -- "$@"
each_crate cargo test --workspace -- "$@"
has_rust_tests || echo 'snuff: no Rust tests'

`
