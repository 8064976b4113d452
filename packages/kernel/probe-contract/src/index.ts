export {
  Assembled,
  defineProbe,
  type ProbeDefinition,
  type ProbeImplementation,
  type Findings,
} from './define-probe';
export { EVENT_NAMES, type EventName, type Logger } from './events';
export type {
  FileCounts,
  FileReader,
  Gap,
  ListingReport,
  ProbeFiles,
  ReadProblem,
  Role,
} from './files';
export { compareText, isJsonObject, type JsonObject, type JsonValue } from './json';
export type { Confidence, Diagnostic, ProbeOutput } from './output';
export type {
  LoadedProbe,
  Probe,
  ProbeConfig,
  ProbeContext,
  RepoSnapshot,
  Schema,
  Task,
  UpstreamResult,
} from './probe';
export { createRegistry, appliesTo, type Registry } from './registry';
export { leadingRows } from './summary';
export { validateOutput } from './validate-output';
export { newRunId } from './run-id';
export { ProbeFailure, toDiagnostic } from './probe-failure';
export type { BatchReader, FileToParse, JsonText, ParseAll } from './parse-all';
export { forgetfulSteps, type Part, type Step, type StepResult, type Steps } from './steps';
