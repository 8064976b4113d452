export const MANIFESTS = {
  'conanfile-txt': ['**/conanfile.txt'],
  'conanfile-py': ['**/conanfile.py'],
} as const;
export const LOCKS = { 'conan-lock': ['**/conan.lock'] } as const;
export const MARKERS: readonly string[] = [];
