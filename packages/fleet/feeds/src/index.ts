export type { FeedReport, Progress } from './progress';
export { updateAdvisories, type UpdateOptions, type UpdateReport } from './update';
