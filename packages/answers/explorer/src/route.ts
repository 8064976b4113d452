// All that a reader can change is in the address, so a link or Back gives the same filter and the same rows.

export type Params = Readonly<Record<string, string | undefined>>;

export interface Route {
  /** Empty for the overview. */
  readonly view: string;
  readonly params: Params;
}

export function hrefOf(view: string, params: Params = {}): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : []));
  const query = String(new URLSearchParams(given)).replace(/%(?:2F|40|3A)/g, decodeURIComponent);
  return `#/${view}${query && `?${query}`}`;
}

export function routeOf(hash: string): Route {
  const [, view = '', query = ''] = /^#\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  return { view, params: Object.fromEntries(new URLSearchParams(query)) };
}
