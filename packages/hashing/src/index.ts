export { contentDigest, type ContentDigest } from './blake3';
export { bareHex, identityDigest, treeDigest, type IdentityDigest } from './sha256';
