export { applyFixes, finishInterrupted } from './apply/apply';
export type { FileChange } from './files';
export type { FixOptions, Goal } from './options';
export { planFixes } from './plan-fixes';
export { describeMovement } from './proof/movement';
export type { Recipe } from './recipe';
export { FIX_PROGRAMS } from './recipes';
export type { Finding, Fix, FixPlan, Flaw, FlawsOf, Unfixed } from './report';
