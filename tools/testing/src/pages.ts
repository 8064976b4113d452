/** The JSON that a report or an inventory draws its views from. */
export function dataIn(html: string): unknown {
  const [, json = ''] =
    /<script id="data" type="application\/json">(.*?)<\/script>/s.exec(html) ?? [];
  return JSON.parse(json);
}
