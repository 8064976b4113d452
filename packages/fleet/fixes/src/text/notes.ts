export function editedAsText(where: string, tool: string): string {
  return `Versions in ${where} were edited as text, and are not verified by ${tool}. What they bring with them is not known.`;
}
