import { blake3 } from '@noble/hashes/blake3.js';
import type * as Blake3Wasm from 'blake3-wasm';
import { bytesOf, isWhole, type Content } from './content';

export type ContentDigest = `blake3:${string}`;

type Engine = (content: Content) => Buffer;

/** WebAssembly memory never shrinks, and one call grows it by the size of its input. */
const CHUNK_BYTES = 1 << 20;

function* chunksOf(content: Content): Generator<Uint8Array> {
  for (const piece of isWhole(content) ? [content] : content) {
    const bytes = bytesOf(piece);
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
      yield bytes.subarray(at, at + CHUNK_BYTES);
  }
}

function wasmEngine(): Engine {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- importing it throws where WebAssembly is off
  const wasm = require('blake3-wasm') as typeof Blake3Wasm;
  return (content) => {
    if (isWhole(content) && content.length <= CHUNK_BYTES)
      return wasm.hash(bytesOf(content)) as Buffer;
    const hasher = wasm.createHash();
    for (const chunk of chunksOf(content)) hasher.update(chunk);
    return hasher.digest();
  };
}

function plainEngine(content: Content): Buffer {
  const hasher = blake3.create();
  for (const chunk of chunksOf(content)) hasher.update(chunk);
  return Buffer.from(hasher.digest());
}

function chooseEngine(): Engine {
  try {
    return wasmEngine();
  } catch {
    // `--jitless` removes WebAssembly, and a tight `ulimit -v` keeps it from starting.
    return plainEngine;
  }
}

let engine: Engine | undefined;

/** The BLAKE3 of some content. */
export function contentDigest(content: Content): ContentDigest {
  engine ??= chooseEngine();
  return `blake3:${engine(content).toString('hex')}`;
}
