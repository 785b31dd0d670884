# shellcheck shell=bash
# Ruff, pytest and the other tools come from each test's own manifest.
apt_install python3 python3-venv
conda_install uv poetry pdm
