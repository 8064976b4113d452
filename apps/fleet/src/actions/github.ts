import type { Host } from '@codegenie/command-line';
import { openPrograms } from '@codegenie/exec-allowlist';
import type { Setup } from '@codegenie/fleet';
import { ghDownload, ghTransport, openGitHub, type GitHub } from '@codegenie/github';
import { ALLOWLIST } from '../allowlist';

export function githubOf(
  { env }: Host,
  { surroundings }: Setup,
  warn: (message: string) => void,
): GitHub {
  const programs = openPrograms(ALLOWLIST, env);
  return openGitHub({
    transport: ghTransport(programs, env, surroundings.githubHost),
    download: ghDownload(programs, env, surroundings.githubHost),
    onPause: (seconds) => warn(`waiting ${seconds} s for GitHub's rate limit`),
  });
}
