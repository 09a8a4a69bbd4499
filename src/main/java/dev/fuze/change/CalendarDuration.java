package dev.fuze.change;

import java.time.Duration;

/** Cypher's duration, whose months, days and seconds do not convert into each other. */
public record CalendarDuration(long months, long days, long seconds, int nanos) {

    /** ISO 8601, as Cypher prints and parses it. */
    @Override
    public String toString() {
        String date = part(months / 12, "Y") + part(months % 12, "M") + part(days, "D");
        Duration time = Duration.ofSeconds(seconds, nanos);
        return "P" + date
                + (time.isZero() && !date.isEmpty() ? "" : time.toString().substring(1));
    }

    private static String part(long amount, String unit) {
        return amount == 0 ? "" : amount + unit;
    }
}
