import { runApp, withCompletion, type App, type Host } from '@codegenie/command-line';
import { build } from './build';
import { DispatchCommand, SummarizeCommand } from './commands/agents';
import {
  PruneBranchesCommand,
  PruneWorktreesCommand,
  RecoverBranchCommand,
} from './commands/branches';
import { CampaignCloseCommand, CampaignCommand, CampaignStatusCommand } from './commands/campaigns';
import { FindCommand } from './commands/find';
import { FixCommand } from './commands/fix';
import { GatherCommand } from './commands/gather';
import { InitCommand } from './commands/init';
import { InventoryCommand } from './commands/inventory';
import { CloseStaleCommand, MergeCommand, RebaseCommand, ReportCommand } from './commands/pulls';
import { AckCommand, ShowCommand } from './commands/show';
import { VulnsCommand } from './commands/vulns';
import { WorkerCommand } from './commands/worker';
import { SCANNER } from './allowlist';

const APP: App = {
  name: 'codegenie-fleet',
  version: build.version,
  tagline: 'ask about and look after many repositories, without touching your clones',
  commands: [
    InitCommand,
    GatherCommand,
    FindCommand,
    VulnsCommand,
    FixCommand,
    InventoryCommand,
    ReportCommand,
    MergeCommand,
    RebaseCommand,
    CloseStaleCommand,
    PruneBranchesCommand,
    RecoverBranchCommand,
    PruneWorktreesCommand,
    SummarizeCommand,
    DispatchCommand,
    CampaignCommand,
    CampaignStatusCommand,
    CampaignCloseCommand,
    WorkerCommand,
    ShowCommand,
    AckCommand,
  ],
  examples: [
    ['codegenie-fleet init ~/code', 'List the clones in a folder'],
    ['codegenie-fleet gather', 'Scan the default branch of each'],
    ["codegenie-fleet find --package 'lodash@<4.17.21'", 'See who still uses something'],
  ],
  exitCodes: {
    0: 'clean',
    1: 'failed',
    2: 'needs attention',
    3: 'something was skipped',
    4: 'a check was overridden',
    7: 'the gate of --fail-on or --strict failed',
  },
};

export async function runCli(argv: readonly string[], host: Host): Promise<number> {
  if (argv[0] !== SCANNER.args[0]) return runApp(withCompletion(APP), argv, host);
  await (await import('@codegenie/inventory')).serveScans();
  return 0;
}
