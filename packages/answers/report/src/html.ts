// For a plain page of tables that a program writes. The report itself is drawn by @codegenie/explorer.
export { markup, type Content, type Markup } from './html/markup';
export { packageSearch, type SearchedRow } from './html/package-search';
export { page, type Page } from './html/page';
export { COLORS, shareChart, type Share } from './html/share-chart';
export { counted, numeral, table, type Chapter } from './html/widgets';
