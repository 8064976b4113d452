export { runApp, type App, type AppContext } from './app';
export type { Host, Output } from './host';
export { printJson, printTable, toJson } from './print';
export { runProcess } from './process';
export { counted, sized } from './quantities';
export { reportError } from './report-error';
export { catchingSignal } from './signals';
export { hasColor, inert, styleFor, type Style } from './style';
export { alignColumns } from './table';
