export { report, type ReportOptions } from './report';
export { doubtsOf, reportGaps } from './gaps';
