export * from './node';
export { parsePlainYaml } from './yaml/line-reader';
export type { YamlOptions } from './yaml/options';
