export const MANIFESTS = { 'go-mod': ['**/go.mod'], 'go-work': ['**/go.work'] } as const;
export const LOCKS = {} as const;
export const MARKERS: readonly string[] = ['**/main.go'];
