export const MANIFESTS = { 'vcpkg-json': ['**/vcpkg.json'] } as const;
export const LOCKS = {} as const;
export const MARKERS: readonly string[] = [];
