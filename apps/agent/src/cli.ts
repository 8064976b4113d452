import { runApp, withCompletion, type App, type Host } from '@codegenie/command-line';
import {
  AccountListCommand,
  AccountUseCommand,
  AccountWhichCommand,
  RuleAddCommand,
  RuleListCommand,
  RuleRemoveCommand,
} from './account/choosing-commands';
import {
  AccountAddCommand,
  AccountRefreshCommand,
  AccountRemoveCommand,
  AccountRepairCommand,
  AccountShareCommand,
  StatusLineCommand,
} from './account/managing-commands';
import { build } from './build';
import {
  PromptInspectCommand,
  PromptListCommand,
  PromptRenderCommand,
  PromptRunCommand,
} from './prompt/commands';
import { TrayCommand } from './tray/command';

const APP: App = {
  name: 'codegenie-agent',
  version: build.version,
  tagline: 'run versioned prompts, and send each project to the right agent account',
  commands: [
    PromptListCommand,
    PromptInspectCommand,
    PromptRenderCommand,
    PromptRunCommand,
    AccountAddCommand,
    AccountListCommand,
    AccountUseCommand,
    AccountWhichCommand,
    AccountRefreshCommand,
    AccountRepairCommand,
    AccountShareCommand,
    AccountRemoveCommand,
    StatusLineCommand,
    RuleAddCommand,
    RuleListCommand,
    RuleRemoveCommand,
    TrayCommand,
  ],
  examples: [
    ['codegenie-agent prompt list', 'See which prompts there are'],
    ['codegenie-agent account add codex/work', 'Sign in to an account, for cdx to use'],
    ['codegenie-agent account which', 'See which account this folder gets'],
  ],
  exitCodes: {
    0: 'success',
    1: 'an error',
    2: "the model's output is invalid, or a prompt file is broken",
  },
};

export function runCli(argv: readonly string[], host: Host): Promise<number> {
  return runApp(withCompletion(APP), argv, host);
}
