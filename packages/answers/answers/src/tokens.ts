/** Paths and code take more tokens than prose, for which 4 is usual. */
export const BYTES_PER_TOKEN = 3;
