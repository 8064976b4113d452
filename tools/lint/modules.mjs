// The modules that a boundary is about. `*` stands for any text, and a name covers its subpaths.

export const LLM_SDKS = [
  '@ai-sdk/*',
  '@anthropic-ai/*',
  '@aws-sdk/client-bedrock*',
  '@azure/openai',
  '@google-cloud/vertexai',
  '@google/genai',
  '@google/generative-ai',
  '@huggingface/inference',
  '@huggingface/transformers',
  '@langchain/*',
  '@llamaindex/*',
  '@mistralai/*',
  '@openai/*',
  '@xenova/transformers',
  'ai',
  'cohere-ai',
  'groq-sdk',
  'langchain',
  'llamaindex',
  'node-llama-cpp',
  'ollama',
  'openai',
];

export const NETWORK_BUILTINS = [
  '_http_*',
  '_tls_*',
  'dgram',
  'dns',
  'http',
  'http2',
  'https',
  'inspector',
  'net',
  'tls',
];

export const NETWORK_GLOBALS = ['fetch', 'WebSocket', 'EventSource', 'XMLHttpRequest'];

export const HASH_LIBRARIES = [
  '@noble/hashes',
  'blake3*',
  'crypto-js',
  'hash-wasm',
  'hash.js',
  'hasha',
  'js-sha*',
  'md5',
  'object-hash',
  'sha.js',
  'xxhash*',
];

export const PARSER_LIBRARIES = [
  '@iarna/toml',
  '@rgrove/parse-xml',
  'fast-xml-parser',
  'js-yaml',
  'json5',
  'jsonc-parser',
  'smol-toml',
  'toml',
  'yaml',
];

/** Matches an import of any of `names`, with or without `node:`. */
export function specifierPattern(names) {
  const alternatives = names.map((name) => name.replaceAll('.', '\\.').replaceAll('*', '.*'));
  // A slash would end the expression inside an ESLint selector.
  return new RegExp(`^(?:node:)?(?:${alternatives.join('|')})(?:/|$)`.replaceAll('/', '\\x2F'));
}
