export const DAY_MS = 86_400_000;

/** Counts Monday to Friday in the local time zone, and keeps the time of day. It knows no holidays. */
export function addBusinessDays(start: number, days: number): number {
  const date = new Date(start);
  for (let left = days; left > 0;) {
    date.setDate(date.getDate() + 1);
    if (date.getDay() % 6 !== 0) left -= 1;
  }
  return date.getTime();
}

export function localTime(time: number): string {
  const shifted = time - new Date(time).getTimezoneOffset() * 60_000;
  return new Date(shifted).toISOString().slice(0, 16).replace('T', ' ');
}

export function daysSince(time: number, now: number): string {
  const days = Math.max(0, Math.floor((now - time) / DAY_MS));
  return `${days} ${days === 1 ? 'day' : 'days'}`;
}
