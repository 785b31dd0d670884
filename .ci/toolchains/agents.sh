# shellcheck shell=bash
# The harnesses that test/agents/real runs against a scripted model. They stay off PATH, each in a folder of its own.
export AGENT_HARNESSES=$TOOLS/agents

# harness NAME PACKAGE VERSION
harness() {
  grep -qs "\"version\": \"$3\"" "$AGENT_HARNESSES/$1/node_modules/$2/package.json" ||
    npm install --prefix "$AGENT_HARNESSES/$1" --no-audit --no-fund --ignore-scripts --save-exact "$2@$3"
}

harness claude @anthropic-ai/claude-code 2.1.358
harness codex @openai/codex 0.177.4
harness gemini @google/gemini-cli 0.72.0
harness copilot @github/copilot 1.0.102
harness opencode opencode-ai 1.19.5
apt_install iproute2
