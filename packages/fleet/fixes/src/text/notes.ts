export function editedAsText(file: string, tool: string): string {
  return `${file} was edited as text, and is not verified by ${tool}: what the new versions bring with them is not known.`;
}
