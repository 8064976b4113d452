// For other pages in the look of the report.
export { markup, type Content, type Markup } from './report/markup';
export { packageSearch, type SearchedRow } from './report/package-search';
export { page, type Page } from './report/page';
export { COLORS, shareChart, type Share } from './report/share-chart';
export { counted, numeral, table, type Chapter } from './report/widgets';
