// Some CLIs run headless only in a folder that they are told to trust. Trust makes them load the
// folder's own settings, hooks and MCP servers, so it lets a repository run code with no model involved.
import { CodegenieError } from '@codegenie/errors';
import type { AgentProfile } from './profile';

/**
 * The flags that let the agent start. `isHarmless` says that the folder is empty or is in the sandbox.
 * Throws if it is not, and the user has not accepted the risk.
 */
export function trustArgsFor(profile: AgentProfile, isHarmless: boolean): readonly string[] {
  const { name, command, trust_args: flags = [] } = profile;
  if (flags.every((flag) => command.includes(flag))) return [];
  if (isHarmless || profile.bypass_permissions || profile.trust_workspace) return flags;
  throw new CodegenieError(
    'CONFIG_BAD_VALUE',
    `${name} runs headless only in a folder that it trusts, and with no sandbox that would let a repository's own config run code as you`,
    `use --sandbox fs-only, or accept that with "trust_workspace: true" under agents.${name}`,
  );
}
