const TIME = `package java.time;
import java.io.*; import java.time.chrono.*; import java.time.temporal.*;
final class Instant implements Temporal, TemporalAdjuster, Comparable<Instant>, Serializable {
  Instant EPOCH; Instant now(Object... o); Instant parse(CharSequence s); Instant ofEpochMilli(long n); Instant ofEpochSecond(long... n);
  Instant plus(Object... o); Instant minus(Object... o); long toEpochMilli(); ZonedDateTime atZone(ZoneId z);
}
final class Duration implements TemporalAmount, Comparable<Duration>, Serializable {
  Duration ZERO; Duration ofNanos(long n); Duration ofMillis(long n); Duration ofSeconds(long... n); Duration ofMinutes(long n);
  Duration ofHours(long n); Duration ofDays(long n); Duration between(Temporal a, Temporal b); long toMillis(); long toNanos();
}
final class LocalDate implements ChronoLocalDate, Serializable { LocalDate now(Object... o); LocalDate of(Object... o); LocalDate parse(Object... o); }
final class LocalTime implements Temporal, TemporalAdjuster, Comparable<LocalTime>, Serializable { LocalTime now(Object... o); LocalTime of(int... n); }
final class LocalDateTime implements ChronoLocalDateTime<LocalDate>, Serializable { LocalDateTime now(Object... o); LocalDateTime of(Object... o); }
final class ZonedDateTime implements ChronoZonedDateTime<LocalDate>, Serializable { ZonedDateTime now(Object... o); ZonedDateTime of(Object... o); }
final class OffsetTime implements Temporal, TemporalAdjuster, Comparable<OffsetTime>, Serializable {}
final class OffsetDateTime implements Temporal, TemporalAdjuster, Comparable<OffsetDateTime>, Serializable {
  OffsetDateTime now(Object... o); Instant toInstant();
}
class ZoneId implements Serializable { ZoneId systemDefault(); }
final class ZoneOffset extends ZoneId implements TemporalAccessor, TemporalAdjuster, Comparable<ZoneOffset> { ZoneOffset UTC; }
`;

const CHRONO = `package java.time.chrono;
import java.time.*; import java.time.temporal.*;
interface ChronoLocalDate extends Temporal, TemporalAdjuster, Comparable<ChronoLocalDate> {}
interface ChronoLocalDateTime<D> extends Temporal, TemporalAdjuster, Comparable<ChronoLocalDateTime<D>> {}
interface ChronoZonedDateTime<D> extends Temporal, Comparable<ChronoZonedDateTime<D>> { Instant toInstant(); }
`;

const TEMPORAL = `package java.time.temporal;
interface TemporalAccessor {}
interface Temporal extends TemporalAccessor {}
interface TemporalAdjuster {}
interface TemporalAmount {}
`;

const MATH = `package java.math;
class BigInteger extends Number implements Comparable<BigInteger> { BigInteger ZERO, ONE, TWO, TEN; BigInteger valueOf(long n); }
class BigDecimal extends Number implements Comparable<BigDecimal> { BigDecimal ZERO, ONE, TEN; BigDecimal valueOf(Object... o); }
`;

export const VALUE_PACKAGES: readonly string[] = [TIME, CHRONO, TEMPORAL, MATH];
