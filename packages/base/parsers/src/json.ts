export { parseJson, parseJsonc } from './json/parse';
export * from './node';
