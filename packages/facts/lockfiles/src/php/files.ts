export const MANIFESTS = { 'composer-json': ['**/composer.json'] } as const;

export const LOCKS = { 'composer-lock': ['**/composer.lock'] } as const;

export const MARKERS: readonly string[] = ['**/artisan'];
