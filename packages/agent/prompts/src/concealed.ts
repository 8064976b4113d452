import { INSPECT } from './errors';

/** Has inspecting or serialising `value` show `shown` instead. Its fields read and write as before. */
export function concealed<Value extends object>(value: Value, shown: object): Value {
  const show = { value: (): object => shown };
  return Object.defineProperties(value, { [INSPECT]: show, toJSON: show });
}
