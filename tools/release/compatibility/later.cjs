// Puts a process's clock ten years ahead, so that nothing frozen depends on the age of a file.
const AHEAD_MS = 3650 * 86_400_000;
const now = Date.now;

globalThis.Date = class extends Date {
  constructor(...given) {
    super(...(given.length === 0 ? [now() + AHEAD_MS] : given));
  }

  static now() {
    return now() + AHEAD_MS;
  }
};
