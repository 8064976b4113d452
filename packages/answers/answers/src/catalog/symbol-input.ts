/** How `where`, `refs` and `calls` are told which definition is meant. */
export const SYMBOL_INPUT = {
  type: 'text',
  required: true,
  argument: 'symbol',
  help: 'A name, Type.name or file:line',
} as const;
