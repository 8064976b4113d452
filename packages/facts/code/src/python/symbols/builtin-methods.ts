/** Those of text, numbers, lists, sets and mappings. */
export const BUILTIN_METHODS: readonly string[] = `
  capitalize casefold center count decode encode endswith expandtabs find format format_map fromhex hex index isalnum
  isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join ljust lower
  lstrip maketrans partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit rstrip split
  splitlines startswith strip swapcase title translate upper zfill
  as_integer_ratio bit_count bit_length conjugate from_bytes is_integer to_bytes
  append appendleft clear copy extend extendleft insert pop popleft remove reverse rotate sort
  add difference difference_update discard intersection intersection_update isdisjoint issubset issuperset
  symmetric_difference symmetric_difference_update union update
  fromkeys get items keys move_to_end popitem setdefault values`
  .trim()
  .split(/\s+/);
