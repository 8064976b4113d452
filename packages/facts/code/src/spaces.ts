/** What hides a piece of code from a parser, while every offset and line stays. */
export function spaces(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}
