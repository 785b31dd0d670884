# shellcheck shell=bash
if ! { command -v go && command -v gofmt; } >/dev/null; then
  [ -x "$TOOLS/conda/go/bin/go" ] || micromamba create -q -y -p "$TOOLS/conda/go" -c conda-forge go-nocgo
  export PATH=$TOOLS/conda/go/bin:$PATH
fi
