/** The host and path of a repository, as its purl has them: `github.com/apple/swift-nio`. */
export function nameOfUrl(url: string): string {
  const [address = ''] = url.split(/[?#]/, 1);
  return address
    .replace(/^[a-z+]+:\/\//i, '')
    .replace(/^.*@/s, '')
    .replace(/:(?:\d+\/|\/)?/, '/')
    .replace(/(?:\.git)?\/?$/, '');
}

/** A registry's `scope.name`. */
export function nameOfId(id: string): string {
  return id.replace('.', '/');
}

/** SwiftPM tells packages apart by the last part of their address alone, whatever its case. */
export function identityOf(name: string): string {
  return name.slice(name.lastIndexOf('/') + 1).toLowerCase();
}
