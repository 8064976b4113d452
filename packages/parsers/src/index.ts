export { decodeText } from './decode';
export * from './node';
export type { ParseProblem } from './problem';
export type { YamlOptions } from './yaml/options';
export { parseYaml, parseYamlDocuments } from './yaml/parse';
