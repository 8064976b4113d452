export const MANIFESTS = { 'conda-environment': ['**/*environment*.{yml,yaml}'] } as const;
export const LOCKS = { 'conda-lock': ['**/*conda-lock*.{yml,yaml}'] } as const;
export const MARKERS: readonly string[] = [];
