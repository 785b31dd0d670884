# shellcheck shell=sh

# php_syntax [-- PATH...]
# Checks the syntax of the PHP files that are new or edited. Fixtures and stubs may be broken on purpose.
php_syntax() {
  need php PHP
  # Before PHP 8.3, -l reads only its first file.
  # shellcheck disable=SC2016 # the inner shell expands it
  each_changed_file '*.php' '!vendor' '!*[Ff]ixtures' '!*[Ss]tubs' sh -c 'for file; do php -l "$file" || exit; done' sh "$@"
}
