import type { Role } from '@codegenie/probe-contract';

/** Whether the repository's own code has this role. Fixtures and vendored code are set aside. */
export function isOwn(role: Role): boolean {
  return role === 'main' || role === 'example';
}
