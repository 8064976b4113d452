// A llama model of about 100 KB with random weights, in GGUF version 3. It says nothing sensible, but
// a server loads it, and constrains its output, as it would any other.

const Type = { U32: 4, I32: 5, F32: 6, Bool: 7, String: 8, Array: 9 };
const WIDTH = 32;
const HIDDEN = 64;
const ALIGNMENT = 32;

function bytesOf(size: number, write: (bytes: Buffer) => void) {
  const bytes = Buffer.alloc(size);
  write(bytes);
  return bytes;
}
const u32 = (value: number) => bytesOf(4, (bytes) => bytes.writeUInt32LE(value));
const u64 = (value: number) => bytesOf(8, (bytes) => bytes.writeBigUInt64LE(BigInt(value)));
const f32 = (value: number) => bytesOf(4, (bytes) => bytes.writeFloatLE(value));
const string = (text: string) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const array = (type: number, items: Buffer[]) =>
  Buffer.concat([u32(type), u64(items.length), ...items]);
const padded = (bytes: Buffer) =>
  Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

const Token = { Normal: 1, Unknown: 2, Control: 3, Byte: 6 };
const TOKENS: [string, number][] = [
  ['<unk>', Token.Unknown],
  ['<s>', Token.Control],
  ['</s>', Token.Control],
  ...Array.from({ length: 256 }, (_, byte): [string, number] => [
    `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`,
    Token.Byte,
  ]),
  // Without a token for the space, the server refuses every request that has a schema.
  ['▁', Token.Normal],
];

const METADATA: [string, number, Buffer][] = [
  ['general.architecture', Type.String, string('llama')],
  ['llama.context_length', Type.U32, u32(4096)],
  ['llama.embedding_length', Type.U32, u32(WIDTH)],
  ['llama.block_count', Type.U32, u32(1)],
  ['llama.feed_forward_length', Type.U32, u32(HIDDEN)],
  ['llama.attention.head_count', Type.U32, u32(1)],
  ['llama.attention.layer_norm_rms_epsilon', Type.F32, f32(1e-5)],
  ['tokenizer.ggml.model', Type.String, string('llama')],
  ['tokenizer.ggml.add_space_prefix', Type.Bool, Buffer.of(0)],
  [
    'tokenizer.ggml.tokens',
    Type.Array,
    array(
      Type.String,
      TOKENS.map(([text]) => string(text)),
    ),
  ],
  [
    'tokenizer.ggml.scores',
    Type.Array,
    array(
      Type.F32,
      TOKENS.map(() => f32(0)),
    ),
  ],
  [
    'tokenizer.ggml.token_type',
    Type.Array,
    array(
      Type.I32,
      TOKENS.map(([, kind]) => u32(kind)),
    ),
  ],
];

const SHAPES = {
  token_embd: [WIDTH, TOKENS.length],
  output: [WIDTH, TOKENS.length],
  output_norm: [WIDTH],
  'blk.0.attn_norm': [WIDTH],
  'blk.0.attn_q': [WIDTH, WIDTH],
  'blk.0.attn_k': [WIDTH, WIDTH],
  'blk.0.attn_v': [WIDTH, WIDTH],
  'blk.0.attn_output': [WIDTH, WIDTH],
  'blk.0.ffn_norm': [WIDTH],
  'blk.0.ffn_gate': [WIDTH, HIDDEN],
  'blk.0.ffn_up': [WIDTH, HIDDEN],
  'blk.0.ffn_down': [HIDDEN, WIDTH],
};

/** The same bytes every time. */
export function tinyModel() {
  let seed = 1;
  let offset = 0;
  const noise = () => ((seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff - 0.5) / 10;
  const tensors = Object.entries(SHAPES).map(([name, shape]) => {
    const length = shape.reduce((product, side) => product * side);
    const weights = Array.from({ length }, () => f32(name.endsWith('_norm') ? 1 : noise()));
    const data = padded(Buffer.concat(weights));
    const place = [u32(shape.length), ...shape.map(u64), u32(0), u64(offset)];
    offset += data.length;
    return { descriptor: [string(`${name}.weight`), ...place], data };
  });
  const header = Buffer.concat([
    Buffer.from('GGUF'),
    ...[u32(3), u64(tensors.length), u64(METADATA.length)],
    ...METADATA.flatMap(([key, type, value]) => [string(key), u32(type), value]),
    ...tensors.flatMap(({ descriptor }) => descriptor),
  ]);
  return Buffer.concat([padded(header), ...tensors.map(({ data }) => data)]);
}
