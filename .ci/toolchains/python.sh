# shellcheck shell=bash
# Ruff, pytest and the other tools come from each test's own manifest.
apt_install python3 python3-venv
conda_install uv poetry pdm
# A repo that we adopt may run these over our own files.
conda_install codespell typos yamllint
