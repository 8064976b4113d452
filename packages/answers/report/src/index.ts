export { report, type ReportOptions } from './report';
export { reportGaps } from './gaps';
