import type { Host } from '@codegenie/command-line';
import { userFolders } from '@codegenie/config';
import { createEngine, type Engine, type Profile, type Source } from '@codegenie/prompts';
import { kindOf } from '@codegenie/safe-fs';
import { join } from 'node:path';
import { PACKAGED_PROMPTS } from '../packaged';

export interface EngineFlags {
  readonly prompts?: string;
  readonly profiles?: string;
  readonly json: boolean;
}

/** Nothing is taken from the current folder unasked: a repository's profile could send a key anywhere. */
export function openEngine(
  { env }: Host,
  { prompts, profiles }: EngineFlags,
  inMemoryProfiles?: Profile[],
): Engine {
  function own(name: string): Source | undefined {
    const dir = env.HOME ? join(userFolders(env).config, name) : undefined;
    return dir === undefined || kindOf(dir) === 'missing' ? undefined : { dir };
  }
  return createEngine({
    prompts:
      prompts === undefined
        ? [own('prompts') ?? [], { dir: PACKAGED_PROMPTS }].flat()
        : { dir: prompts },
    profiles: profiles === undefined ? undefined : { dir: profiles },
    fallbackProfiles: own('profiles'),
    inMemoryProfiles,
    env,
  });
}
