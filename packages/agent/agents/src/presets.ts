import type { AgentProfile } from './profile';

type Preset = Pick<AgentProfile, 'command' | 'model_args' | 'bypass_args' | 'env' | 'installHint'> &
  Partial<Pick<AgentProfile, 'account_tool' | 'trust_args'>>;

const model_args = ['--model', '{model}'];

/** None names a model, so each uses its vendor's or its user's default. The docs say which were checked. */
export const PRESETS: Readonly<Record<string, Preset>> = {
  claude: {
    command: ['claude', '--print', '--no-session-persistence'],
    model_args,
    bypass_args: ['--dangerously-skip-permissions'],
    env: ['API_KEY', 'AUTH_TOKEN', 'BASE_URL', 'CUSTOM_HEADERS', 'MODEL', 'SMALL_FAST_MODEL']
      .map((name) => `ANTHROPIC_${name}`)
      .concat('CLAUDE_CONFIG_DIR'),
    account_tool: 'claude',
    installHint: 'install it with "npm install --global @anthropic-ai/claude-code"',
  },
  codex: {
    command: ['codex', 'exec', '--ephemeral', '--skip-git-repo-check', '--color', 'never'],
    model_args,
    bypass_args: ['--dangerously-bypass-approvals-and-sandbox'],
    env: ['CODEX_API_KEY', 'OPENAI_API_KEY', 'CODEX_HOME'],
    account_tool: 'codex',
    installHint: 'install it with "npm install --global @openai/codex"',
  },
  gemini: {
    command: ['gemini', '--prompt', 'Do as the text above says.'],
    model_args,
    bypass_args: ['--yolo'],
    trust_args: ['--skip-trust'],
    env: ['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_GENAI_USE_VERTEXAI'],
    installHint: 'install it with "npm install --global @google/gemini-cli"',
  },
  copilot: {
    command: ['copilot', '--prompt={prompt}', '--silent', '--no-ask-user'],
    model_args,
    bypass_args: ['--allow-all-tools'],
    env: ['COPILOT_GITHUB_TOKEN'],
    installHint: 'install it with "npm install --global @github/copilot"',
  },
  cursor: {
    command: ['cursor-agent', '-p', '{prompt}'],
    model_args,
    bypass_args: ['--force'],
    trust_args: ['--trust'],
    env: ['CURSOR_API_KEY'],
    installHint: "install Cursor's CLI",
  },
};
