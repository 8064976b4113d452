import { blake3 } from '@noble/hashes/blake3.js';
import type * as Blake3Wasm from 'blake3-wasm';

export type ContentDigest = `blake3:${string}`;

type Engine = (bytes: Uint8Array) => Buffer;

/** WebAssembly memory never shrinks, and one call grows it by the size of its input. */
const CHUNK_BYTES = 1 << 20;

function wasmEngine(): Engine {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- importing it throws where WebAssembly is off
  const wasm = require('blake3-wasm') as typeof Blake3Wasm;
  return (bytes) => {
    if (bytes.length <= CHUNK_BYTES) return wasm.hash(bytes) as Buffer;
    const hasher = wasm.createHash();
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
      hasher.update(bytes.subarray(at, at + CHUNK_BYTES));
    return hasher.digest();
  };
}

function chooseEngine(): Engine {
  try {
    return wasmEngine();
  } catch {
    // `--jitless` removes WebAssembly, and a tight `ulimit -v` keeps it from starting.
    return (bytes) => Buffer.from(blake3(bytes));
  }
}

let engine: Engine | undefined;

/** BLAKE3 of the bytes, or of the text as UTF-8. */
export function contentDigest(content: Uint8Array | string): ContentDigest {
  engine ??= chooseEngine();
  return `blake3:${engine(typeof content === 'string' ? Buffer.from(content) : content).toString('hex')}`;
}
