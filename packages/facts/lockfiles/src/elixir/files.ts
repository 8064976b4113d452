export const MANIFESTS = { 'mix-exs': ['**/mix.exs'] } as const;
export const LOCKS = { 'mix-lock': ['**/mix.lock'] } as const;
export const MARKERS: readonly string[] = [];
