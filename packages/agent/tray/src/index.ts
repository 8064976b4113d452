export { modelOf } from './model';
export type { Action, Gauge, MenuItem, TrayModel, TrayState } from './model';
export { runTray } from './run';
export type { TrayOptions } from './run';
