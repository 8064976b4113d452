const VSCODE = '@vscode/tree-sitter-wasm/wasm/tree-sitter';

/** Where each comes from. The build reads this table too. */
export const GRAMMARS = {
  runtime: 'web-tree-sitter/web-tree-sitter.wasm',
  'c-sharp': `${VSCODE}-c-sharp.wasm`,
  cpp: `${VSCODE}-cpp.wasm`,
  go: `${VSCODE}-go.wasm`,
  java: `${VSCODE}-java.wasm`,
  kotlin: '@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm',
  php: `${VSCODE}-php.wasm`,
  python: `${VSCODE}-python.wasm`,
  ruby: `${VSCODE}-ruby.wasm`,
  rust: `${VSCODE}-rust.wasm`,
} as const;

export type Grammar = Exclude<keyof typeof GRAMMARS, 'runtime'>;
