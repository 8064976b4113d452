import { entriesOf, textOf, type Node } from '@codegenie/parsers';

/** Composer's word for an entry of `require`, `replace` or `provide`. */
export type Link = { readonly name: string; readonly constraint: string; readonly line: number };

/** Leaves out the platform (`php`, `ext-json`, `composer-plugin-api`), whose names have no vendor. */
export function linksIn(section: Node | undefined): Link[] {
  return entriesOf(section).flatMap(([name, value]) => {
    const constraint = textOf(value);
    return constraint === undefined || !/^[^/]+\/[^/]+$/.test(name)
      ? []
      : { name: name.toLowerCase(), constraint, line: value.line };
  });
}

export function namesIn(section: Node | undefined): string[] {
  return linksIn(section).map(({ name }) => name);
}
