export const MANIFESTS = { pubspec: ['**/pubspec.yaml'] } as const;
export const LOCKS = { 'pubspec-lock': ['**/pubspec.lock'] } as const;
export const MARKERS: readonly string[] = ['**/lib/main.dart'];
