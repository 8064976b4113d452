export const MANIFESTS = { 'go-mod': ['**/go.mod'], 'go-work': ['**/go.work'] } as const;
export const LOCKS = { 'go-sum': ['**/go.sum'] } as const;
export const MARKERS: readonly string[] = ['**/main.go'];
