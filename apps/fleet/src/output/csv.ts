/** A spreadsheet runs a cell that starts with one of these, even in its full-width form. */
const FORMULA = /^(?:\s*[=+\-@＝＋－＠]|[\t\r\n])/;

function cellOf(value: string | number | boolean | null): string {
  const text = String(value ?? '');
  // Where the list separator is `;`, a spreadsheet starts a new cell there in spite of our quotes.
  const safe = text
    .split(';')
    .map((part) => (FORMULA.test(part.replace(/^"+/, '')) ? `'${part}` : part))
    .join(';')
    .replace(/\p{Cc}/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return /[",;]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

export function csvLine(values: readonly (string | number | boolean | null)[]): string {
  return `${values.map(cellOf).join(',')}\r\n`;
}
