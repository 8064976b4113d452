// For other pages in the look of the report.
export { markup, type Content, type Markup } from './markup';
export { packageSearch, type SearchedRow } from './package-search';
export { page, type Page } from './page';
export { COLORS, shareChart, type Share } from './share-chart';
export { counted, numeral, table, type Chapter } from './widgets';
