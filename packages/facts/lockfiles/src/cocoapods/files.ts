export const MANIFESTS = { podfile: ['**/Podfile'], podspec: ['**/*.podspec'] } as const;
export const LOCKS = { 'podfile-lock': ['**/Podfile.lock'] } as const;
export const MARKERS: readonly string[] = [];
