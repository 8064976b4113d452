export {
  applyChecks,
  asExtra,
  fail,
  obstacleIn,
  pass,
  skip,
  type Check,
  type CheckRecord,
  type CheckSettings,
  type Verdict,
} from './checks/check';
export {
  localDefaultBranchInSync,
  localExists,
  localRemoteMatches,
  type LocalSubject,
} from './checks/local';
export { cloneAround } from './clones';
export { mapLimited } from './each';
export {
  loadFleet,
  loadSetup,
  type Fleet,
  type Selection,
  type Setup,
  type SetupOptions,
} from './fleet';
export { openGit, type FleetGit } from './git';
export { isKept } from './leftovers';
export { listUnder, literal } from './markdown';
export { headOf, urlOf, withMirror, type Mirror, type RemoteHead } from './mirror';
export { absolutePath, placesIn, type Places } from './places';
export { rulesFor, type Filter, type Policy, type Rules } from './policy';
export { addToList, countDistinct, findClones } from './repos/init';
export { originOf } from '@codegenie/remotes';
export { lineFor } from './repos/list';
export type { Repository } from './repos/repository';
export { clearAlert, type Alert } from './runs/attention';
export { dashboardOf } from './runs/dashboard';
export { FLEET_EXIT_MEANINGS, FleetExit } from './runs/exit-codes';
export { cronLogOf, latestRun, listRuns, readRunFile, type RunFolder } from './runs/history';
export { refreshDashboard } from './runs/recorder';
export { timed, timedMethods } from './runs/timings';
export { recordRun, type Outcome, type Reporter, type Run, type RunOptions } from './runs/run';
export { signingFlags, signingOf, type Signing } from './signing';
export {
  commitAsUser,
  createWorkspace,
  identityOf,
  removeLeftovers,
  workspacePath,
  type Workspace,
} from './workspace';
