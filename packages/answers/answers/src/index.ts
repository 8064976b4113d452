export { withBlock } from './brief/block';
export { brief, type BriefAnswer, type BriefOptions } from './brief/brief';
export { describeFile, file, type FileAnswer } from './file';
export { describeImpact } from './impact/describe';
export { impact, type ImpactAnswer } from './impact/impact';
export {
  filesNamed,
  sentencesOf as gapSentences,
  type Gap,
  type Knowledge,
} from '@codegenie/answer-kit';
export { code as markdownCode } from './markdown';
export { NEEDS } from './needs';
export { describeOwners, owners, type OwnersAnswer } from './owners';
export { report, type ReportOptions } from '@codegenie/report';
export { sbom, type SbomAnswer, type SbomOptions } from '@codegenie/sbom';
export type { Section } from '@codegenie/answer-kit';
export { describeFacts } from './show';
export { symbolsOf } from './symbols/open';
export { describeWhere, where, type WhereAnswer } from './where';
export { describeWhy, why, type WhyAnswer } from './why/why';
export { describeDiff, diffMarkdown } from './diff/describe';
export { diff, type DiffAnswer } from './diff/diff';
