// All that a launcher needs, apart from the main entry so that it loads none of the sign-in code.
export { ADAPTERS } from './adapters';
export { openAccounts } from './book';
export { planLaunch } from './launch';
export type { Tool } from './names';
