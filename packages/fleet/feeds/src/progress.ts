export interface FeedReport {
  /** An ecosystem's name in OSV, or `KEV` or `EPSS`. */
  readonly name: string;
  /** Without credentials. */
  readonly url: string;
  /** `patched` is single records in place of the zip, and `missing` is a 404. */
  readonly outcome: 'downloaded' | 'patched' | 'unchanged' | 'missing';
  readonly bytes: number;
  /** How many were fetched singly. */
  readonly records: number;
}

export type Progress =
  | { readonly step: 'wait'; readonly holder: string }
  | {
      readonly step: 'download';
      readonly feed: string;
      readonly unit: 'bytes' | 'records';
      readonly done: number;
      readonly total: number | undefined;
    }
  | { readonly step: 'downloaded'; readonly report: FeedReport }
  | { readonly step: 'import'; readonly records: number };
