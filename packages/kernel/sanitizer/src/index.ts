export { maskCredentials } from './mask-credentials';
export { hidePaths, type Places } from './hide-paths';
export { findSecretField } from './secret-keys';
export {
  createSanitizer,
  sanitizeOutput,
  sanitizeValue,
  type Sanitized,
  type Sanitizer,
  type SecretField,
} from './sanitize';
