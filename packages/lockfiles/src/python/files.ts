export const MANIFESTS = {} as const;
export const LOCKS = {} as const;
export const MARKERS: readonly string[] = [];
