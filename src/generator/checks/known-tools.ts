import type { CheckKind, Language } from './own-check.js';

export interface KnownTool {
  /** The program, and the subcommand if it has several. */
  name: string;
  kind: CheckKind;
  language: Language;
}

/** The checkers, generators, builds and test runners that are safe to run. Names are separated by commas. */
const TABLE: Record<Language, Partial<Record<CheckKind, string>>> = {
  javascript: {
    format: 'prettier, biome format, oxfmt, dprint check, dprint fmt, sort-package-json, vp fmt, nx format:check',
    lint: `eslint, eslint_d, biome check, biome lint, biome ci, oxlint, xo, standard, ts-standard, semistandard, stylelint,
      jshint, tslint, next lint, ng lint, vue-cli-service lint, expo lint, knip, depcheck, ts-prune, unimported, madge,
      depcruise, publint, attw, sherif, manypkg check, syncpack lint, syncpack list-mismatches, markdownlint,
      markdownlint-cli2, remark, textlint, cspell, ls-lint, secretlint, lockfile-lint, installed-check, size-limit,
      bundlesize, es-check, htmlhint, html-validate, ember-template-lint, prisma validate, redocly lint, spectral lint,
      vp lint, vp check, ultracite check, gts lint, gts check, yarn constraints, check-dependency-version-consistency`,
    types: `tsc, tsgo, vue-tsc, svelte-check, astro check, nuxt typecheck, nuxi typecheck, flow check, tsd, tstyche,
      type-coverage, glint, api-extractor run`,
    build: `vite build, vite-ssg build, vitepress build, esbuild, rollup, rolldown, webpack, rspack, rsbuild build, rslib build,
      parcel build, tsup, tsup-node, tsdown, unbuild, obuild, bunchee, microbundle, tshy, zshy, pkgroll, mkdist, babel, swc,
      ncc build, terser, next build, nuxt build, nuxi build, nuxt-module-build build, astro build, nest build, ng build,
      react-scripts build, react-router build, remix build, svelte-package, docusaurus build, storybook build, typedoc,
      preconstruct build, bun build, tsc-alias, sass, postcss, tailwindcss, vp build, vp pack`,
    generate: `prisma generate, graphql-codegen, openapi-typescript, svelte-kit sync, nuxt prepare, nuxi prepare,
      react-router typegen, next typegen, astro sync, tsr generate, wrangler types, orval`,
    test: `vitest, jest, mocha, ava, tap, tape, uvu, jasmine, qunit, borp, bnt, node --test, tsx --test, bun test,
      react-scripts test, vp test, cucumber-js`,
  },
  python: {
    format: 'ruff format, black, isort, yapf, autopep8, pyupgrade, docformatter, mdformat, pyproject-fmt, autoflake',
    lint: `ruff check, ruff, flake8, pyflakes, pycodestyle, pydocstyle, pylint, bandit, vulture, deptry, lint-imports, interrogate,
      doc8, sphinx-lint, djlint, slotscheck, check-manifest, validate-pyproject, poetry check, uv lock --check,
      uv lock --locked, manage.py check, manage.py makemigrations --check`,
    types: 'mypy, pyright, basedpyright, ty check, pyrefly check, pytype, mypy.stubtest, stubtest',
    build: 'compileall, sphinx-build, sphinx, mkdocs build, zensical build',
    test: 'pytest, py.test, unittest, doctest, nose2, trial, manage.py test, django test, django-admin test, hatch test, behave',
  },
  ruby: {
    lint: `rubocop, standardrb, brakeman, reek, erb_lint, erblint, haml-lint, slim-lint, mdl, rake rubocop, rake standard,
      rake lint, rake style, rake standard:check`,
    types: 'srb tc, steep check, rbs validate',
    build: 'rails zeitwerk:check, rake compile, jekyll build',
    test: 'rspec, rake test, rake spec, rails test, rails spec, cucumber',
  },
  go: {
    format: 'gofmt, go fmt, gofumpt, goimports, golangci-lint fmt',
    lint: 'go vet, golangci-lint run, staticcheck, golint, revive, errcheck, gosec, ineffassign, misspell, go mod verify',
    build: 'go build',
    generate:
      'go generate, go mod tidy, sqlc generate, mockgen, mockery, stringer, wire, templ generate, controller-gen',
    test: 'go test, richgo test, gotestsum, ginkgo',
  },
  rust: {
    format: 'cargo fmt, rustfmt',
    lint: `cargo clippy, cargo deny, cargo machete, cargo shear, cargo udeps, cargo sort, cargo-sort, cargo hack check,
      cargo hack clippy`,
    types: 'cargo check',
    build: 'cargo build, cargo doc, cargo hack build, mdbook build, wasm-pack build, maturin build',
    test: `cargo test, cargo nextest run, cargo llvm-cov, cargo tarpaulin, cargo hack test, cargo insta test, cargo miri test,
      mdbook test`,
  },
  swift: {
    format: 'swift format, swift-format, swiftformat',
    lint: 'swiftlint',
    build: 'swift build',
    test: 'swift test, xcodebuild',
  },
  jvm: { format: 'ktlint, google-java-format', test: 'mvn, gradle' },
  dotnet: { format: 'dotnet format, dotnet csharpier', build: 'dotnet build', test: 'dotnet test' },
  php: {
    format: 'pint, php-cs-fixer',
    lint: 'phpcs, phpmd, parallel-lint, composer validate, rector --dry-run, rector process --dry-run',
    types: 'phpstan, psalm',
    test: 'phpunit, pest, paratest, php artisan test, phpspec run, behat',
  },
  elixir: {
    format: 'mix format',
    lint: 'mix credo, mix sobelow, mix deps.unlock --check-unused',
    types: 'mix dialyzer',
    build: 'mix compile, mix docs',
    test: 'mix test, mix coveralls',
  },
  deno: { format: 'deno fmt', lint: 'deno lint, deno doc', types: 'deno check', test: 'deno test' },
  c: {
    format: 'clang-format',
    lint: 'clang-tidy, cppcheck, cpplint',
    build: 'cmake, ninja, meson setup, meson compile, cc, c++, gcc, g++, clang, clang++, ar, zig build',
    test: 'ctest, meson test',
  },
  terraform: {
    format: 'terraform fmt, tofu fmt',
    lint: 'terraform validate, tofu validate, tflint',
  },
  any: {
    format: 'shfmt, taplo fmt, taplo format, stylua, yamlfmt, buf format',
    lint: `shellcheck, actionlint, zizmor, yamllint, hadolint, codespell, typos, vale, editorconfig-checker, buf lint, sqlfluff lint,
      taplo check, taplo lint, helm lint, luacheck, reuse lint, check-jsonschema, gitleaks, sh -n, bash -n, node --check, ruby -c,
      php -l`,
    generate: 'buf generate, protoc',
    test: 'bats, shellspec, busted',
  },
};

const BY_PROGRAM = new Map<string, KnownTool[]>();
for (const [language, kinds] of Object.entries(TABLE)) {
  for (const [kind, names] of Object.entries(kinds)) {
    for (const name of names.split(/,\s*/)) {
      const [program = ''] = name.split(' ');
      const tool = { name, kind: kind as CheckKind, language: language as Language };
      BY_PROGRAM.set(program, [...(BY_PROGRAM.get(program) ?? []), tool]);
    }
  }
}

/** The tools that a program can be, with those that have a subcommand first. */
export function toolsOf(program: string): KnownTool[] {
  return (BY_PROGRAM.get(program) ?? []).toSorted((a, b) => b.name.length - a.name.length);
}
