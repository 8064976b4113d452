/** By language: the files that are outlined, and those that say how their imports resolve. */
export const SOURCES = {
  javascript: {
    sources: ['**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs}'],
    settings: [
      '**/{package,tsconfig,jsconfig,lerna}.json',
      '**/{pnpm-workspace.yaml,.yarnrc.yml,.npmrc}',
    ],
  },
  python: { sources: ['**/*.{py,pyi}'], settings: ['**/pyproject.toml'] },
  go: { sources: ['**/*.go'], settings: ['**/go.{mod,work}'] },
  java: { sources: ['**/*.java'], settings: [] },
  rust: { sources: ['**/*.rs'], settings: ['**/Cargo.toml'] },
};
