const PLACEHOLDER = /\\\{\{|\{\{\s*([A-Za-z_][\w-]*)\s*\}\}/g;

/** Each name that the text uses, with its line in the text, counted from 0. */
export function placeholdersIn(template: string): { name: string; line: number }[] {
  let line = 0;
  let from = 0;
  return [...template.matchAll(PLACEHOLDER)].flatMap(({ 1: name, index }) => {
    line += template.slice(from, index).split('\n').length - 1;
    from = index;
    return name === undefined ? [] : [{ name, line }];
  });
}

/** One pass, so that nothing in a value is expanded. `\{{` is a literal `{{`. */
export function substitute(template: string, valueOf: (name: string) => string): string {
  return template.replace(PLACEHOLDER, (_, name: string | undefined) =>
    name === undefined ? '{{' : valueOf(name),
  );
}
