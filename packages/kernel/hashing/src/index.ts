export { contentDigest, type ContentDigest } from './blake3';
export type { Content } from './content';
export { bareHex, identityDigest, treeDigest, type IdentityDigest } from './sha256';
