/** Every program that this app may run, with how to get it. Gathering also runs git. */
export const ALLOWLIST: Readonly<Record<string, string>> = {};
