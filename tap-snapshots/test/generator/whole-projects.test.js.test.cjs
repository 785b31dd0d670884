/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/generator/whole-projects.test.js > TAP > an npm workspace, with no new tools > files 1`] = `
==> .gitattributes
# Added by create-snuff-bins
**/bin/ci text=auto eol=lf
**/bin/changed text=auto eol=lf
**/bin/format text=auto eol=lf
**/bin/lint text=auto eol=lf
**/bin/build text=auto eol=lf
**/bin/test text=auto eol=lf
**/bin/dependencies text=auto eol=lf
**/bin/_* text=auto eol=lf
**/bin/snuff text=auto eol=lf
/bin/_lib/* text=auto eol=lf
/bin/_runtime/* text=auto eol=lf linguist-generated -diff
/bin/_lib/observer linguist-generated -diff
/bin/_lib/package-script linguist-generated -diff
/bin/_runtime/launch -linguist-generated diff

==> apps/blog/bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script typecheck build --workspace=../.. --gradual --no-new-tools # From package.json; with neither, node --check.

==> apps/blog/bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../../bin/_dispatch" --app apps/blog changed "$@"

==> apps/blog/bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../../bin/_dispatch" --app apps/blog ci "$@"

==> apps/blog/bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_install --workspace=../.. npm

==> apps/blog/bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script format --workspace=../.. --gradual --no-new-tools "$@" # From package.json; with none, the formatter that is set up.

==> apps/blog/bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script lint --workspace=../.. --gradual --no-new-tools "$@" # From package.json; with none, the linter that is set up.

==> apps/blog/bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script test --workspace=../.. --no-new-tools "$@" # From package.json; with none, the runner that is set up.

==> apps/checkout/bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script typecheck build --workspace=../.. --gradual --no-new-tools # From package.json; with neither, node --check.

==> apps/checkout/bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../../bin/_dispatch" --app apps/checkout changed "$@"

==> apps/checkout/bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../../bin/_dispatch" --app apps/checkout ci "$@"

==> apps/checkout/bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_install --workspace=../.. npm

==> apps/checkout/bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script format --workspace=../.. --gradual --no-new-tools "$@" # From package.json; with none, the formatter that is set up.

==> apps/checkout/bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script lint --workspace=../.. --gradual --no-new-tools "$@" # From package.json; with none, the linter that is set up.

==> apps/checkout/bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script test --workspace=../.. --no-new-tools "$@" # From package.json; with none, the runner that is set up.

==> bin/_dispatch*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Pick the apps and run one phase: bin/_dispatch ci --help
bin=\${0%_dispatch}.
set -- dispatch "$@"
# shellcheck source=/dev/null
. "$bin/_runtime/launch"

==> bin/_root-changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# The repo check for bin/changed.
exec "$(dirname -- "$0")/_root-tests"

==> bin/_root-tests*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# The repo check: run tests/run and every executable in checks/.
set -eu
CDPATH='' cd -- "$(dirname -- "$0")/.."

status=0
for check in tests/run checks/*; do
  if [ -f "$check" ] && [ -x "$check" ]; then
    "./$check" || {
      printf '%s failed\\n' "$check"
      status=1
    }
  fi
done
exit "$status"

==> bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Build the selected apps.
exec "\${0%build}./_dispatch" build "$@"

==> bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test the files changed since the last commit.
exec "\${0%changed}./_dispatch" changed "$@"

==> bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test the apps that changed. Run it before each commit.
exec "\${0%ci}./_dispatch" ci "$@"

==> bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh every app's lockfile, and install it.
exec "\${0%dependencies}./_dispatch" dependencies "$@"

==> bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format the selected apps.
exec "\${0%format}./_dispatch" format "$@"

==> bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint the selected apps.
exec "\${0%lint}./_dispatch" lint "$@"

==> bin/snuff*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run the gates in snuff.yaml, and look into past runs: bin/snuff --help
bin=\${0%snuff}.
# shellcheck source=/dev/null
. "$bin/_runtime/launch"

==> bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Test the selected apps.
exec "\${0%test}./_dispatch" test "$@"

==> packages/money/bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script typecheck build --workspace=../.. --gradual --no-new-tools # From package.json; with neither, node --check.

==> packages/money/bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../../bin/_dispatch" --app packages/money changed "$@"

==> packages/money/bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../../bin/_dispatch" --app packages/money ci "$@"

==> packages/money/bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_install --workspace=../.. npm

==> packages/money/bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script format --workspace=../.. --gradual --no-new-tools "$@" # From package.json; with none, the formatter that is set up.

==> packages/money/bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script lint --workspace=../.. --gradual --no-new-tools "$@" # From package.json; with none, the linter that is set up.

==> packages/money/bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script test --workspace=../.. --no-new-tools "$@" # From package.json; with none, the runner that is set up.

==> snuff.yaml
# yaml-language-server: $schema=bin/_runtime/schema
# Written by create-snuff-bins. Your edits are kept.

# The folders that bin/ci checks. Each may also have untested, paths, needs,
# outputs, env, requires, lock, retries, timeout and allowFail.
# Coverage is a percentage, added-lines, changed-lines or off.
apps:
  apps/blog:
    stack: javascript
    coverage: added-lines # new code needs tests, and old code is left alone
  apps/checkout:
    stack: javascript
    coverage: added-lines # new code needs tests, and old code is left alone
  packages/money:
    stack: javascript
    coverage: added-lines # new code needs tests, and old code is left alone

# create-snuff-bins uses only the tools that each app has.
newTools: false

`

exports[`test/generator/whole-projects.test.js > TAP > an npm workspace, with no new tools > plan 1`] = `
Apps
  apps/blog  javascript
  apps/checkout  javascript
  packages/money  javascript
    format       nothing: it runs no formatter, and another could fail code that passes today
    lint         nothing: it runs no linter, and another could fail code that passes today
    build        node --check: it has no build script; on files that change
    test         node: its "test" script
    dependencies npm: its lockfile or manifest names it
    coverage     added-lines: new code needs tests, and old code is left alone

The repo's own checks
  apps/blog/package.json
    cd apps/blog && npm run test       → test step of apps/blog
  apps/checkout/package.json
    cd apps/checkout && npm run test   → test step of apps/checkout
  packages/money/package.json
    cd packages/money && npm run test  → test step of packages/money

Files
  create     bin/{ci,changed,format,lint,build,test,dependencies,_dispatch,_root-tests,_root-changed,snuff}
  create     apps/blog/bin/{ci,changed,format,lint,build,test,dependencies}
  create     apps/checkout/bin/{ci,changed,format,lint,build,test,dependencies}
  create     packages/money/bin/{ci,changed,format,lint,build,test,dependencies}
  create     bin/_lib/{findings.sh,javascript.sh,observer,package-script,rewrite.sh,step.sh}
  create     bin/_runtime/*
  create     snuff.yaml
  create     .gitattributes  adds 14 lines

Done. Run bin/ci, then commit the new files.

`

exports[`test/generator/whole-projects.test.js > TAP > four languages > files 1`] = `
==> .gitattributes
# Added by create-snuff-bins
**/bin/ci text=auto eol=lf
**/bin/changed text=auto eol=lf
**/bin/format text=auto eol=lf
**/bin/lint text=auto eol=lf
**/bin/build text=auto eol=lf
**/bin/test text=auto eol=lf
**/bin/dependencies text=auto eol=lf
**/bin/_* text=auto eol=lf
**/bin/snuff text=auto eol=lf
/bin/_lib/* text=auto eol=lf
/bin/_runtime/* text=auto eol=lf linguist-generated -diff
/bin/_lib/observer linguist-generated -diff
/bin/_lib/package-script linguist-generated -diff
/bin/_runtime/launch -linguist-generated diff

==> .gitignore
# Added by create-snuff-bins
__pycache__/
.venv/
/crates/checksum/target/
node_modules/

==> api/bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
each_changed_file '*.py' .venv/bin/python -m compileall -q -f --invalidation-mode checked-hash

==> api/bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../bin/_dispatch" --app api changed "$@"

==> api/bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../bin/_dispatch" --app api ci "$@"

==> api/bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use python
uv_sync
venv_install pytest

==> api/bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
each_changed_file '*.py' '*.pyi' .venv/bin/ruff format --force-exclude --no-cache -- "$@"

==> api/bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
new_findings each_changed_file '*.py' '*.pyi' .venv/bin/ruff check --force-exclude --no-cache --no-fix --output-format concise -- "$@"

==> api/bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use python
python_test --meter pytest-cov pytest -- "$@"

==> api/ruff.toml
# A starting point from create-snuff-bins.
line-length = 88
extend-exclude = ["fixtures", "testdata"]

[lint]
select = ["E4", "E7", "E9", "F"]
per-file-ignores = { "__init__.py" = ["F401", "F403"] }

==> bin/_dispatch*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Pick the apps and run one phase: bin/_dispatch ci --help
bin=\${0%_dispatch}.
set -- dispatch "$@"
# shellcheck source=/dev/null
. "$bin/_runtime/launch"

==> bin/_root-changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# The repo check for bin/changed.
exec "$(dirname -- "$0")/_root-tests"

==> bin/_root-tests*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# The repo check: run tests/run and every executable in checks/.
set -eu
CDPATH='' cd -- "$(dirname -- "$0")/.."

status=0
for check in tests/run checks/*; do
  if [ -f "$check" ] && [ -x "$check" ]; then
    "./$check" || {
      printf '%s failed\\n' "$check"
      status=1
    }
  fi
done
exit "$status"

==> bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Build the selected apps.
exec "\${0%build}./_dispatch" build "$@"

==> bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test the files changed since the last commit.
exec "\${0%changed}./_dispatch" changed "$@"

==> bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test the apps that changed. Run it before each commit.
exec "\${0%ci}./_dispatch" ci "$@"

==> bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh every app's lockfile, and install it.
exec "\${0%dependencies}./_dispatch" dependencies "$@"

==> bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format the selected apps.
exec "\${0%format}./_dispatch" format "$@"

==> bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint the selected apps.
exec "\${0%lint}./_dispatch" lint "$@"

==> bin/snuff*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run the gates in snuff.yaml, and look into past runs: bin/snuff --help
bin=\${0%snuff}.
# shellcheck source=/dev/null
. "$bin/_runtime/launch"

==> bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Test the selected apps.
exec "\${0%test}./_dispatch" test "$@"

==> crates/checksum/bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use rust
with_flags cargo build --workspace

==> crates/checksum/bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../../bin/_dispatch" --app crates/checksum changed "$@"

==> crates/checksum/bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../../bin/_dispatch" --app crates/checksum ci "$@"

==> crates/checksum/bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use rust
cargo_fetch

==> crates/checksum/bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
each_changed_file '*.rs' '!vendor' '!*/fixtures' rustfmt --edition 2021 --config skip_children=true -- "$@"

==> crates/checksum/bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use rust
new_findings in_changed_files '*.rs' each_crate cargo clippy --workspace --all-targets '--message-format=short' -- --cap-lints warn -- "$@"

==> crates/checksum/bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use rust
each_crate cargo test --workspace -- "$@"
has_rust_tests || echo 'snuff: no tests'

==> snuff.yaml
# yaml-language-server: $schema=bin/_runtime/schema
# Written by create-snuff-bins. Your edits are kept.

# The folders that bin/ci checks. Each may also have untested, paths, needs,
# outputs, env, requires, lock, retries, timeout and allowFail.
# Coverage is a percentage, added-lines, changed-lines or off.
apps:
  api:
    stack: python
    coverage: added-lines # new code needs tests, and old code is left alone
  crates/checksum:
    stack: rust
  tools/greet:
    stack: go
  web:
    stack: typescript
    coverage: added-lines # new code needs tests, and old code is left alone

# Paths that no app reads, so a change to one selects none.
inert:
  - /docs/

==> tools/greet/bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
with_flags go build -o /dev/null ./... # Otherwise a single main package leaves a program here.

==> tools/greet/bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../../bin/_dispatch" --app tools/greet changed "$@"

==> tools/greet/bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../../bin/_dispatch" --app tools/greet ci "$@"

==> tools/greet/bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use go
go_download

==> tools/greet/bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
each_changed_file '*.go' '!vendor' '!testdata' '!*/testdata' gofmt -w -- "$@"

==> tools/greet/bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use go
new_findings in_changed_files '*.go' each_package go vet -- "$@"

==> tools/greet/bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use go
each_package go test -- "$@"
has_files '*_test.go' || echo 'snuff: no tests'

==> web/bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script typecheck build --typescript --manager=bun --gradual # From package.json; with neither, tsc.

==> web/bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../bin/_dispatch" --app web changed "$@"

==> web/bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../bin/_dispatch" --app web ci "$@"

==> web/bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_install bun

==> web/bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script format --typescript --manager=bun --gradual "$@" # From package.json; with none, the formatter that is set up.

==> web/bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script lint --typescript --manager=bun --gradual "$@" # From package.json; with none, the linter that is set up.

==> web/bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script test --typescript --manager=bun "$@" # From package.json; with none, the runner that is set up.

==> web/biome.json
{
  "files": {
    "includes": [
      "**/*.js",
      "**/*.jsx",
      "**/*.mjs",
      "**/*.cjs",
      "**/*.ts",
      "**/*.tsx",
      "**/*.mts",
      "**/*.cts",
      "!**/dist",
      "!**/build",
      "!**/coverage",
      "!**/vendor",
      "!**/fixtures",
      "!**/__fixtures__",
      "!**/*.min.js",
      "!**/*.gen.ts"
    ]
  },
  "assist": {
    "enabled": false
  },
  "json": {
    "formatter": {
      "enabled": false
    }
  },
  "formatter": {
    "indentStyle": "space",
    "indentWidth": 2,
    "lineWidth": 80
  },
  "javascript": {
    "formatter": {
      "quoteStyle": "single",
      "semicolons": "always",
      "trailingCommas": "all",
      "bracketSpacing": true,
      "arrowParentheses": "always"
    }
  }
}

`

exports[`test/generator/whole-projects.test.js > TAP > four languages > plan 1`] = `
Apps
  api  python
    format       Ruff: the app has no formatter, so it is added; on changed files only
    lint         Ruff: the app has no linter, so it is added; on changed files only
    build        compileall: it comes with Python; on changed files only
    test         pytest: the repo configures it
    test         pytest-cov: nothing measures coverage, so it is added
    dependencies uv: from api/pyproject.toml
    coverage     added-lines: new code needs tests, and old code is left alone
  crates/checksum  rust
    format       rustfmt: it comes with Rust; on changed files only
    lint         Clippy: it comes with Rust; on changed files only
    build        cargo build: it comes with Rust
    test         cargo test: it comes with Rust
  tools/greet  go
    format       gofmt: it comes with Go; on changed files only
    lint         go vet: it comes with Go; on changed files only
    build        go build: it comes with Go
    test         go test: it comes with Go
  web  typescript
    format       biome: it has no formatter or linter; set up in the style of its code; on files that change
    lint         biome: it has no formatter or linter; set up in the style of its code; on files that change
    build        tsc: it is TypeScript, with no build script; on files that change
    test         bun test: it suits its tests
    dependencies bun: there is no lockfile; this is the default
    coverage     added-lines: new code needs tests, and old code is left alone

Files
  create     bin/{ci,changed,format,lint,build,test,dependencies,_dispatch,_root-tests,_root-changed,snuff}
  create     api/bin/{ci,changed,format,lint,build,test,dependencies}
  create     crates/checksum/bin/{ci,changed,format,lint,build,test,dependencies}
  create     tools/greet/bin/{ci,changed,format,lint,build,test,dependencies}
  create     web/bin/{ci,changed,format,lint,build,test,dependencies}
  create     bin/_lib/{cargo-reads.awk,cargo-tree.awk,findings.sh,go-reads.awk,go.sh,javascript.sh,observer,package-script,packages.sh,python.sh,rewrite.sh,rust.sh,step.sh}
  create     bin/_runtime/*
  create     snuff.yaml
  create     api/ruff.toml
  create     web/biome.json
  create     .gitattributes  adds 14 lines
  create     .gitignore  adds __pycache__/, .venv/, /crates/checksum/target/, node_modules/

Tools for you to add
  (cd api && uv add --dev ruff pytest-cov)
  (cd web && bun add --dev @biomejs/biome@2 @types/bun typescript)

Done. Add the tools above, run bin/ci, then commit the new files.

`

exports[`test/generator/whole-projects.test.js > TAP > two stacks at the root, which has a bin/ci and ignores bin/ > files 1`] = `
==> .gitattributes
# Added by create-snuff-bins
**/bin/changed text=auto eol=lf
**/bin/format text=auto eol=lf
**/bin/lint text=auto eol=lf
**/bin/build text=auto eol=lf
**/bin/test text=auto eol=lf
**/bin/dependencies text=auto eol=lf
**/bin/_* text=auto eol=lf
**/bin/snuff text=auto eol=lf
**/_root/* text=auto eol=lf
/bin/_lib/* text=auto eol=lf
/bin/_runtime/* text=auto eol=lf linguist-generated -diff
/bin/_lib/observer linguist-generated -diff
/bin/_lib/package-script linguist-generated -diff
/bin/_runtime/launch -linguist-generated diff

==> .gitignore
bin/

# Added by create-snuff-bins
node_modules/
/target/
!/bin/
/bin/*
!/bin/_lib/
!/bin/_lib/*
!/bin/_root/
!/bin/_root/*
!/bin/_runtime/
!/bin/_runtime/*
!/bin/changed
!/bin/format
!/bin/lint
!/bin/build
!/bin/test
!/bin/dependencies
!/bin/_dispatch
!/bin/_root-tests
!/bin/_root-changed
!/bin/snuff
!/bin/.npmignore

==> bin/.npmignore
# Added by create-snuff-bins
/changed
/format
/lint
/build
/test
/dependencies
/_dispatch
/_root-tests
/_root-changed
/snuff
/_root/
/_lib/
/_runtime/

==> bin/_dispatch*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Pick the apps and run one phase: bin/_dispatch ci --help
bin=\${0%_dispatch}.
set -- dispatch "$@"
# shellcheck source=/dev/null
. "$bin/_runtime/launch"

==> bin/_root-changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# The repo check for bin/changed.
exec "$(dirname -- "$0")/_root-tests"

==> bin/_root-tests*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# The repo check: run tests/run and every executable in checks/.
set -eu
CDPATH='' cd -- "$(dirname -- "$0")/.."

status=0
for check in tests/run checks/*; do
  if [ -f "$check" ] && [ -x "$check" ]; then
    "./$check" || {
      printf '%s failed\\n' "$check"
      status=1
    }
  fi
done
exit "$status"

==> bin/_root/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript rust
package_script typecheck build --gradual --no-new-tools # From package.json; with neither, node --check.
with_flags cargo build --workspace

==> bin/_root/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../bin/_dispatch" --app . changed "$@"

==> bin/_root/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../bin/_dispatch" --app . ci "$@"

==> bin/_root/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript rust
package_install npm
cargo_fetch

==> bin/_root/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script format --gradual --no-new-tools "$@" # From package.json; with none, the formatter that is set up.
echo 'Nothing to do: this app runs no Rust formatter.'

==> bin/_root/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script lint --gradual --no-new-tools "$@" # From package.json; with none, the linter that is set up.
echo 'Nothing to do: this app runs no Rust linter.'

==> bin/_root/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript rust
package_script test --no-new-tools "$@" # From package.json; with none, the runner that is set up.
each_crate cargo test --workspace -- "$@"
has_rust_tests || echo 'snuff: no Rust tests'

==> bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Build the selected apps.
exec "\${0%build}./_dispatch" build "$@"

==> bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test the files changed since the last commit.
exec "\${0%changed}./_dispatch" changed "$@"

==> bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh every app's lockfile, and install it.
exec "\${0%dependencies}./_dispatch" dependencies "$@"

==> bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format the selected apps.
exec "\${0%format}./_dispatch" format "$@"

==> bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint the selected apps.
exec "\${0%lint}./_dispatch" lint "$@"

==> bin/snuff*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run the gates in snuff.yaml, and look into past runs: bin/snuff --help
bin=\${0%snuff}.
# shellcheck source=/dev/null
. "$bin/_runtime/launch"

==> bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Test the selected apps.
exec "\${0%test}./_dispatch" test "$@"

==> snuff.yaml
# yaml-language-server: $schema=bin/_runtime/schema
# Written by create-snuff-bins. Your edits are kept.

# The folders that bin/ci checks. Each may also have untested, paths, needs,
# outputs, env, requires, lock, retries, timeout and allowFail.
# Coverage is a percentage, added-lines, changed-lines or off.
apps:
  .:
    stack:
      - javascript
      - rust
    coverage: off # its tests need c8 to measure it

# create-snuff-bins uses only the tools that each app has.
newTools: false

`

exports[`test/generator/whole-projects.test.js > TAP > two stacks at the root, which has a bin/ci and ignores bin/ > plan 1`] = `
Apps
  . (the repo root)  javascript + rust
    format       [javascript] node: its "format" script
    lint         [javascript] node --check: its "lint" script
    build        [javascript] node: its "build" script
    test         [javascript] node: its "test" script
    dependencies [javascript] npm: there is no lockfile; this is the default
    format       [rust] nothing: the repo's own checks have none that this step could run
    lint         [rust] nothing: the repo's own checks have none that this step could run
    build        [rust] cargo build: it comes with Rust
    test         [rust] cargo test: it comes with Rust
    coverage     off: its tests need c8 to measure it

The repo's own checks
  package.json
    npm run format  → format step
    npm run lint    → lint step
    npm run build   → build step
    npm run test    → test step

Files
  conflict   bin/ci  not ours, and kept
  create     bin/{changed,format,lint,build,test,dependencies,_dispatch,_root-tests,_root-changed,snuff}
  create     bin/_root/{ci,changed,format,lint,build,test,dependencies}
  create     bin/_lib/{cargo-reads.awk,cargo-tree.awk,findings.sh,javascript.sh,observer,package-script,packages.sh,rewrite.sh,rust.sh,step.sh}
  create     bin/_runtime/*
  create     snuff.yaml
  create     bin/.npmignore  adds 13 lines
  create     .gitattributes  adds 14 lines
  update     .gitignore  adds 21 lines

Notes
  bin/ci is the repo's own, and we never run it. Ours is bin/_dispatch ci.

Done. Run bin/_dispatch ci, then commit the new files.

`
