export { report, type ReportOptions } from './report';
