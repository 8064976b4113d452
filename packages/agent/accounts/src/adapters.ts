import type { Environment } from '@codegenie/exec-allowlist';
import type { Tool } from './names';
import type { Account } from './registry';

/** All that differs between the tools when one is launched. */
export interface Adapter {
  readonly program: string;
  readonly installHint: string;
  readonly homeVariable: string;
  /** Inherited, any of these would be used in place of the home's login or state. */
  readonly overriding: readonly string[];
  /** The folder that the arguments tell it to work in, if they do. */
  folderIn(args: readonly string[]): string | undefined;
}

export const ADAPTERS: Readonly<Record<Tool, Adapter>> = {
  codex: {
    program: 'codex',
    installHint: 'install it with "npm install --global @openai/codex"',
    homeVariable: 'CODEX_HOME',
    overriding: ['CODEX_API_KEY', 'CODEX_ACCESS_TOKEN', 'OPENAI_API_KEY', 'CODEX_SQLITE_HOME'],
    folderIn(args): string | undefined {
      const at = args.findLastIndex((word) => /^(?:-C|--cd(?:=|$))/.test(word));
      return at < 0 ? undefined : args[at]?.replace(/^(?:-C|--cd)=?/, '') || args[at + 1];
    },
  },
  claude: {
    program: 'claude',
    installHint: 'install it with "npm install --global @anthropic-ai/claude-code"',
    homeVariable: 'CLAUDE_CONFIG_DIR',
    overriding: [
      'CLAUDE_CODE_USE_BEDROCK',
      'CLAUDE_CODE_USE_VERTEX',
      'CLAUDE_CODE_USE_FOUNDRY',
      'ANTHROPIC_AUTH_TOKEN',
      'ANTHROPIC_API_KEY',
      'CLAUDE_CODE_OAUTH_TOKEN',
      'ANTHROPIC_PROFILE',
    ],
    folderIn: () => undefined,
  },
};

/** `inherited`, changed so that the tool uses this home and no other login. */
export function environmentOf(
  { tool, home }: Pick<Account, 'tool' | 'home'>,
  inherited: Environment,
): Environment {
  const { overriding, homeVariable } = ADAPTERS[tool];
  return {
    ...Object.fromEntries(Object.entries(inherited).filter(([name]) => !overriding.includes(name))),
    [homeVariable]: home,
  };
}
