import { FIX_PROGRAMS } from '@codegenie/fixes';

/**
 * Every program that this app may run, with how to get it: the package managers and the sandbox.
 * Gathering also runs git, and `--verify` runs the command that the user gave.
 */
export const ALLOWLIST = FIX_PROGRAMS;
