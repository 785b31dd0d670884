type Inputs = Record<string, string | undefined>;

/** For an action that runs a command: that command. */
const COMMANDS: [action: RegExp, command: (inputs: Inputs) => (string | undefined)[]][] = [
  [/^golangci\/golangci-lint-action$/, (it) => ['golangci-lint run', it.args]],
  [/^dominikh\/staticcheck-action$/, () => ['staticcheck ./...']],
  [/^golang\/govulncheck-action$/, () => ['govulncheck ./...']],
  [/\/ruff-action$/, (it) => ['ruff', it.args ?? 'check', it.src]],
  [/^psf\/black$/, (it) => ['black', it.options ?? '--check --diff', it.src ?? '.']],
  [/^isort\/isort-action$/, (it) => ['isort', it.configuration ?? '--check-only --diff', it['sort-paths'] ?? '.']],
  [/^jakebailey\/pyright-action$/, (it) => ['pyright', it['extra-args']]],
  [/^(?:pre-commit\/action|j178\/prek-action|tox-dev\/action-pre-commit-uv)$/, () => ['pre-commit run']],
  [
    /^codespell-project\/actions-codespell$/,
    (it) => [
      'codespell',
      it.skip && `--skip='${it.skip}'`,
      it.ignore_words_list && `-L '${it.ignore_words_list}'`,
      it.path,
    ],
  ],
  [/^crate-ci\/typos$/, (it) => ['typos', it.config && `--config ${it.config}`, it.files]],
  [/^actions-rs(?:-plus)?\/cargo$/, (it) => ['cargo', it.toolchain && `+${it.toolchain}`, it.command, it.args]],
  [/^actions-rs(?:-plus)?\/clippy-check$/, (it) => ['cargo clippy', it.args]],
  [/^actions-rust-lang\/rustfmt$/, () => ['cargo fmt --all --check']],
  [
    /^EmbarkStudios\/cargo-deny-action$/,
    (it) => [
      'cargo deny',
      it['manifest-path'] && `--manifest-path ${it['manifest-path']}`,
      it.command ?? 'check',
      it['command-arguments'],
    ],
  ],
  [/^(?:rustsec\/audit-check|actions-rs\/audit-check|actions-rust-lang\/audit)$/, () => ['cargo audit']],
  [
    /^DavidAnson\/markdownlint-cli2-action$/,
    (it) => [
      'markdownlint-cli2',
      ...(it.globs ?? '*.{md,markdown}')
        .trim()
        .split('\n')
        .map((glob) => `'${glob}'`),
    ],
  ],
  [/^zizmorcore\/zizmor-action$/, (it) => ['zizmor --offline', it.inputs ?? '.']],
  [/\/(?:action-)?actionlint$/, () => ['actionlint']],
  [/^gradle\/gradle-build-action$/, (it) => [it.arguments ? `./gradlew ${it.arguments}` : 'true']],
  [/^cypress-io\/github-action$/, () => ['cypress run']],
  [/^nick-(?:fields|invision)\/retry$/, (it) => [it.command]],
  [/\/(?:xvfb-action|setup-xvfb|headless-gui)$/, (it) => [it.run ?? 'true']],
];

/** Actions that prepare the machine, or pass results on. They check nothing. */
const CHECKS_NOTHING =
  /setup|checkout|cache|install|toolchain|artifact|codecov|coveralls|harden-runner|paths-filter|changed-files|set-shas|alls-green|problem-matcher|labeler|comment|upload-|-reporter?$|coverage-report|fetch-metadata|test-result|discord|slack|wrapper-validation|free-disk|mise-action|actions-poetry|skip-duplicate|cancel-workflow|app-token|^changesets\/|release-(?:please|drafter)|gh-release|scorecard|\/stale$|(?:configure|deploy|gh|github)-pages|pypi-publish|codeql-action\/(?:init|autobuild)|login-action/i;

/** What a step that `uses:` an action runs: a command, nothing, or undefined when only GitHub can tell. */
export function commandOfAction(action: string, inputs: Inputs): string | undefined {
  const command = COMMANDS.find(([pattern]) => pattern.test(action))?.[1];
  if (command) return command(inputs).filter(Boolean).join(' ');
  return CHECKS_NOTHING.test(action) ? '' : undefined;
}
