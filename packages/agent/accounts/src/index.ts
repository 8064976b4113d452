export { ADAPTERS, environmentOf, type Adapter } from './adapters';
export { availabilityOf, describeAvailability, spanOf, type Availability } from './availability';
export { openAccounts, type AccountBook } from './book';
export { withAccount, withDefault, withoutAccount, withoutRule, withRule } from './edits';
export {
  openHealthStore,
  type Health,
  type HealthStore,
  type Snapshot,
  type UsageWindow,
} from './health';
export { chooseAccount, planLaunch, type Launch } from './launch';
export { nameOf, parseName, TOOLS, type AccountName, type Tool } from './names';
export { projectAt, type Project } from './project';
export { checkQuota, hasAlternative } from './quota';
export { remoteNameOf } from './remote-names';
export {
  openRegistry,
  requireAccount,
  type Account,
  type Accounts,
  type Registry,
  type Rule,
} from './registry';
export { describeBasis, route, type Route, type RouteRequest } from './routing';
export { refreshAccount } from './refresh';
export { removeAccount, type Removal } from './removal';
export { setSharing } from './sharing';
export { signIn } from './sign-in';
export type { SignInEvent, SignInOptions, SignInOutcome } from './sign-in-types';
export { recordStatusLine } from './status-line';
export type { Access } from './vendor';
