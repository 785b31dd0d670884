# shellcheck shell=bash
# Debian's gems, so that the tests' Gemfiles resolve offline. Not the `rails` package, which conflicts with Node.
apt_install ruby bundler rake ruby-rails ruby-rspec ruby-rspec-rails ruby-sqlite3 rubocop ruby-simplecov ruby-mdl ruby-bootsnap tzdata
