# shellcheck shell=bash
# bsdutils holds util-linux's `script`, which gives a test a terminal.
apt_install dash busybox make git-lfs bsdutils util-linux
conda_install shellcheck gh actionlint
