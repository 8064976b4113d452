export const MANIFESTS = { 'bazel-module': ['**/MODULE.bazel'] } as const;
export const LOCKS = { 'bazel-lock': ['**/MODULE.bazel.lock'] } as const;
export const MARKERS: readonly string[] = [];
