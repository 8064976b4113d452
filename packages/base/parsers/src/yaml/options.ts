export type YamlOptions = {
  /** Refuses a key that is written twice in one map. By default the last one wins. */
  readonly uniqueKeys?: boolean;
};
