package dev.fuze.component.ingest;

import dev.fuze.change.NestedValues;
import dev.fuze.message.Failure;
import dev.fuze.policy.ingest.Blueprint.Slot;
import dev.fuze.policy.ingest.GraphModel.DataType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a field the type of its attribute. Nothing is guessed: a value with two readings is refused. */
final class AttributeValues {

    private static final int LONGEST_QUOTE = 60;
    private static final int LONGEST_NUMBER = 400;
    private static final int DATE_LENGTH = "yyyy-MM-dd".length();

    private AttributeValues() {}

    /** Null for an absent value, for the text {@code null}, and for an empty one unless the type is String. */
    static @Nullable Object of(@Nullable Object given, Slot slot) {
        if (given == null || given.equals("null")) {
            return null;
        }
        if (slot.type() == DataType.STRING) {
            return given instanceof Collection<?> || given instanceof Map<?, ?>
                    ? NestedValues.stored(given)
                    : given.toString();
        }
        String text = given.toString().strip();
        try {
            return text.isEmpty() ? null : parse(text, slot.type());
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException _) {
            throw new Failure.BadData(
                    "Fuze.WrongType",
                    "the column %s holds '%s', but the attribute %s needs %s"
                            .formatted(
                                    slot.field(),
                                    text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text,
                                    slot.attribute(),
                                    expected(slot.type())));
        }
    }

    private static Object parse(String text, DataType type) {
        return switch (type) {
            case STRING -> text;
            case INTEGER, LONG -> wholeNumber(text);
            case DOUBLE -> {
                double number = decimal(text).doubleValue();
                require(Double.isFinite(number));
                yield number;
            }
            case BOOLEAN -> {
                int at = List.of("false", "true", "0", "1").indexOf(text.toLowerCase(Locale.ROOT));
                require(at >= 0);
                yield at % 2 == 1;
            }
            case DATE -> date(text);
        };
    }

    /** A spreadsheet writes 12.0 for 12, but 12.000 may be twelve thousand. */
    private static long wholeNumber(String text) {
        BigDecimal number = decimal(text);
        require(number.scale() != 3);
        return number.longValueExact();
    }

    /** Unlike Double's own parser, it takes no {@code 5d} and no {@code NaN}. */
    private static BigDecimal decimal(String text) {
        require(text.length() <= LONGEST_NUMBER);
        return new BigDecimal(text);
    }

    private static Object date(String text) {
        if (text.length() <= DATE_LENGTH) {
            return LocalDate.parse(text);
        }
        var time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                text.replace(' ', 'T'), ZonedDateTime::from, LocalDateTime::from);
        ZonedDateTime utc = time instanceof ZonedDateTime zoned
                ? zoned.withZoneSameInstant(ZoneOffset.UTC)
                : LocalDateTime.from(time).atZone(ZoneOffset.UTC);
        return utc.toLocalTime().equals(LocalTime.MIDNIGHT) ? utc.toLocalDate() : utc;
    }

    private static String expected(DataType type) {
        return switch (type) {
            case STRING -> "text";
            case INTEGER, LONG -> "a whole number of at most 64 bits, such as 1200";
            case DOUBLE -> "a number such as 1200.5";
            case BOOLEAN -> "true or false";
            case DATE -> "a date such as 2024-01-31 or 2024-01-31T08:30:00Z";
        };
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException();
        }
    }
}
