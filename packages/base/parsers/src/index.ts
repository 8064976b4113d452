export { decodeText } from './decode';
export { parseJson, parseJsonc } from './json/parse';
export * from './node';
export type { ParseProblem } from './problem';
export { parseToml } from './toml/parse';
export * from './xml/element';
export { parseXml } from './xml/parse';
export type { YamlOptions } from './yaml/options';
export { parseYaml, parseYamlDocuments } from './yaml/parse';
