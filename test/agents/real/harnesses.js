// How each harness is started against a model at `url`, with telemetry and updates off, and what its tools take.
const FOLDER = process.env.AGENT_HARNESSES ?? '$AGENT_HARNESSES';
const PLATFORM = `${process.platform}-${process.arch}`;
const installed = (name, path) => `${FOLDER}/${name}/node_modules/${path}`;

const codexSettings = (url, root) => `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
web_search = "disabled"
sandbox_mode = "workspace-write"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features = { plugins = false, apps = false }
model_providers.scripted = { name = "scripted", base_url = "${url}/v1", env_key = "SCRIPTED_KEY", wire_api = "responses" }
projects."${root}".trust_level = "trusted"
`;

export const HARNESSES = {
  claude: {
    program: installed('claude', `@anthropic-ai/claude-code-${PLATFORM}/claude`),
    start: (url) => ({
      args: ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash,Read,Edit,Write,Agent', '-p'],
      env: {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: 'dummy',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
        DISABLE_TELEMETRY: '1',
        DISABLE_ERROR_REPORTING: '1',
        DISABLE_AUTOUPDATER: '1',
      },
    }),
    create: (file_path, content) => ({ tool: 'Write', args: { file_path, content } }),
    shell: (command) => ({ tool: 'Bash', args: { command } }),
    delegate: (more) => ({
      tool: 'Agent',
      args: {
        description: 'Part',
        prompt: 'Do a part',
        subagent_type: 'general-purpose',
        run_in_background: false,
        ...more,
      },
    }),
  },
  codex: {
    program: installed('codex', '.bin/codex'),
    start: (url, root) => ({
      // A headless run has no /hooks with which to approve the fixture's hooks.
      args: ['exec', '--dangerously-bypass-hook-trust'],
      env: { SCRIPTED_KEY: 'dummy' },
      files: { '.codex/config.toml': codexSettings(url, root) },
    }),
    create: (path, text) => ({
      tool: 'apply_patch',
      args: `*** Begin Patch\n*** Add File: ${path}\n${text.trimEnd().replace(/^/gm, '+')}\n*** End Patch\n`,
    }),
    shell: (cmd) => ({ tool: 'exec_command', args: { cmd, login: false, yield_time_ms: 30_000 } }),
  },
  gemini: {
    program: installed('gemini', '.bin/gemini'),
    start: (url) => ({
      args: ['-m', 'gemini-2.5-pro', '--approval-mode', 'yolo', '-p'],
      env: { GEMINI_API_KEY: 'dummy', GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
      files: {
        '.gemini/settings.json': {
          security: { auth: { selectedType: 'gemini-api-key' } },
          privacy: { usageStatisticsEnabled: false },
          telemetry: { enabled: false },
          general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        },
      },
    }),
    create: (file_path, content) => ({ tool: 'write_file', args: { file_path, content } }),
    shell: (command) => ({ tool: 'run_shell_command', args: { command } }),
  },
  copilot: {
    program: installed('copilot', '.bin/copilot'),
    start: (url) => ({
      args: ['-p'],
      env: {
        COPILOT_OFFLINE: 'true',
        COPILOT_AUTO_UPDATE: 'false',
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        COPILOT_PROVIDER_API_KEY: 'dummy',
        COPILOT_MODEL: 'gpt-4.1',
        COPILOT_ALLOW_ALL: 'true',
      },
    }),
    create: (path, file_text) => ({ tool: 'create', args: { path, file_text } }),
    shell: (command) => ({ tool: 'bash', args: { command, description: 'Run', initial_wait: 120 } }),
    delegate: () => ({
      tool: 'task',
      args: { name: 'part', description: 'Part', prompt: 'Do a part', agent_type: 'general-purpose', mode: 'sync' },
    }),
  },
  opencode: {
    program: installed('opencode', `opencode-${PLATFORM}/bin/opencode`),
    start: (url) => ({
      args: ['run'],
      env: {
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
        OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
        npm_config_offline: 'true',
        OPENCODE_CONFIG_CONTENT: JSON.stringify({
          model: 'scripted/model',
          share: 'disabled',
          autoupdate: false,
          enabled_providers: ['scripted'],
          provider: {
            scripted: {
              npm: '@ai-sdk/openai-compatible',
              options: { baseURL: `${url}/v1`, apiKey: 'dummy' },
              models: { model: {} },
            },
          },
        }),
      },
    }),
    create: (filePath, content) => ({ tool: 'write', args: { filePath, content } }),
    shell: (command) => ({ tool: 'bash', args: { command, description: 'Run' } }),
  },
};
