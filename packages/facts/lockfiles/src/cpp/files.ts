export const MANIFESTS = {
  cmake: ['**/CMakeLists.txt', '**/*.cmake'],
  meson: ['**/meson.build'],
} as const;
export const LOCKS = { 'meson-wrap': ['**/subprojects/*.wrap'] } as const;
export const MARKERS: readonly string[] = [];
