/** What a build fills in later: `${version}`, `$version`, `$(Version)`, `@version@` or `{{ version }}`. */
const PLACEHOLDER = /\$[{(\w]|@[\w.-]+@|\{\{/;

/** Takes a package's version, or else its range. No page may call such a package free of flaws. */
export function isUnreadVersion(written: string | null): boolean {
  return written === null || PLACEHOLDER.test(written);
}
