# shellcheck shell=bash
# Cargo links with the system's C compiler.
apt_install gcc libc6-dev
if ! { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1; then
  [ -x "$TOOLS/conda/rust/bin/cargo" ] || micromamba create -q -y -p "$TOOLS/conda/rust" -c conda-forge rust
  export PATH=$TOOLS/conda/rust/bin:$PATH
fi
