# yaml-language-server: $schema=bin/_runtime/schema
# Written by create-snuff-bins (440cd20a). Your edits are kept.

# The folders that bin/ci checks. Each may also have untested, inputs, needs,
# env, tools, lock and timeout. Coverage is a percentage, changed-lines or off.
apps:
  .:
    stack: typescript
    coverage: added-lines
    untested: [/audit/, /bench/, /examples/, /scripts/] # only src/ is measured
    env: [REQUIRE_TOOLCHAINS] # without it, a pass may have skipped tests
    timeout: 3600 # with every toolchain installed, the tests compile Rust, Go and Swift
    lock: dist # npm test builds it again

gates:
  - name: generated
    run: node dist/create-snuff-bins.cjs --check
    needs: [.:build]
    lock: dist
    paths: ["**"]
  # Templates are not shell until they are rendered; the tests check what they become.
  - name: shellcheck
    run: |
      git grep -lzE '^(#!.*[/ ](ba)?sh$|# shellcheck shell=)' -- ':!*.hbs' ':!*.js' ':!*.cjs' ':!*.ts' ':!*.md' |
        xargs -0 shellcheck --external-sources
    when: '[ -n "$REQUIRE_TOOLCHAINS" ] || command -v shellcheck'
    paths: ["**"]

# create-snuff-bins uses only the tools that each app has.
newTools: false
