import { ADAPTERS } from '@codegenie/accounts/launching';

/** Every program that this app may run, with how to get it. A brief also runs git, as `gather` does. */
export const ALLOWLIST = Object.fromEntries(
  Object.values(ADAPTERS).map(({ program, installHint }) => [program, installHint]),
);
