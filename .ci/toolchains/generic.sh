# shellcheck shell=bash
command -v mvn >/dev/null || apt_install maven default-jdk-headless
command -v cmake >/dev/null || apt_install cmake
apt_install make gcc libc6-dev
conda_install deno just
