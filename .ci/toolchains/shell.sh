# shellcheck shell=bash
apt_install dash busybox make git-lfs util-linux
conda_install shellcheck gh actionlint
if [ ! -x "$TOOLS/bin/shfmt" ]; then
  micromamba create -q -y -p "$TOOLS/conda/shfmt" -c conda-forge go-shfmt
  ln -sf "$TOOLS/conda/shfmt/bin/shfmt" "$TOOLS/bin/shfmt"
fi
