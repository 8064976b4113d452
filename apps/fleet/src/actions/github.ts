import type { Host } from '@codegenie/command-line';
import { openPrograms } from '@codegenie/exec-allowlist';
import type { Setup } from '@codegenie/fleet';
import { ghTransport, openGitHub, type GitHub } from '@codegenie/github';
import { ALLOWLIST } from '../allowlist';

export function githubOf(
  { env }: Host,
  { surroundings }: Setup,
  warn: (message: string) => void,
): GitHub {
  return openGitHub({
    transport: ghTransport(openPrograms(ALLOWLIST, env), env, surroundings.githubHost),
    onPause: (seconds) => warn(`waiting ${seconds} s for GitHub's rate limit`),
  });
}
