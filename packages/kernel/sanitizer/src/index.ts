export { maskCredentials } from './mask-credentials';
export { hidePaths, type Places } from './hide-paths';
export { findSecretField } from './secret-keys';
export { sanitizeOutput, sanitizeValue, type Sanitized, type SecretField } from './sanitize';
