export const MANIFESTS = {
  gemfile: ['**/Gemfile', '**/gems.rb'],
  gemspec: ['**/*.gemspec'],
} as const;

export const LOCKS = { 'bundler-lock': ['**/Gemfile.lock', '**/gems.locked'] } as const;

export const MARKERS: readonly string[] = ['**/Rakefile', '**/bin/rails'];
