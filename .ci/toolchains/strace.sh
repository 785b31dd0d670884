# shellcheck shell=bash
# For the audit of what tasks read.
apt_install strace
