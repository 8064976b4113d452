import type { Knowledge } from '@codegenie/answer-kit';
import type { Role } from '@codegenie/probe-contract';

/** Facts that come without roles are all of main code. */
export function roleIn({ roleOf }: Knowledge, file: string): Role {
  return roleOf?.(file) ?? 'main';
}
