export const MANIFESTS = { 'cargo-toml': ['**/Cargo.toml'] } as const;
export const LOCKS = { cargo: ['**/Cargo.lock'] } as const;
export const MARKERS: readonly string[] = ['**/main.rs', '**/src/bin/*.rs'];
