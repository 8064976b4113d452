export const MANIFESTS = { 'package-swift': ['**/Package.swift'] } as const;
export const LOCKS = { 'package-resolved': ['**/Package.resolved'] } as const;
export const MARKERS: readonly string[] = [];
