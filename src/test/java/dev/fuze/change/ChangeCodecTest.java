package dev.fuze.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ChangeCodecTest {

    private static final Change SMALL = new Change(
            5,
            Map.of("by", "ada"),
            List.of(new NodeChange(1, Effect.UPDATED, List.of("A"), List.of("A", "B"), List.of(), Map.of("k", 2L))),
            List.of(new RelationshipChange(
                    3, Effect.DELETED, "R", 1, 1, List.of(new PropertyChange("k", true, null)), Map.of())));

    static Stream<Arguments> values() {
        return Stream.<Object>of(
                        "é😀",
                        "2024-02-29",
                        Long.MIN_VALUE,
                        -0.0,
                        Double.NaN,
                        false,
                        1,
                        (short) -1,
                        (byte) -1,
                        0.1f,
                        '\uffff',
                        new byte[] {0, -1, -128},
                        new long[] {0, 255, 128},
                        new int[] {1},
                        new double[] {0.5},
                        new boolean[] {true},
                        new String[0],
                        LocalDate.MIN,
                        LocalTime.MAX,
                        LocalDateTime.MAX,
                        OffsetTime.parse("07:30:01.000000009-03:30"),
                        ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Rome]"),
                        ZonedDateTime.parse("2024-10-27T02:30+02:00[Europe/Rome]"),
                        new LocalDate[] {LocalDate.EPOCH},
                        new CalendarDuration(-14, 3, -1, 5),
                        new Point(4326, 12.5, 41.9, null),
                        new Point[] {new Point(9157, 1, 2, 3.0)},
                        new UUID(-1, 1))
                .map(value -> Arguments.of(new Object[] {value}));
    }

    @ParameterizedTest
    @MethodSource("values")
    void shouldKeepEachValueAndItsType(Object value) {
        assertThat(roundTrip(value)).isEqualTo(value).hasSameClassAs(value);
    }

    @Test
    void shouldKeepNumbersOfEveryLengthInNestedValues() {
        Random random = new Random(1);
        for (int shift = 0; shift < Long.SIZE; shift++) {
            long bits = random.nextLong() >> shift;
            Object value = Map.of("a", Arrays.asList(bits, null, Map.of("a", Double.longBitsToDouble(bits))));

            assertThat(roundTrip(value)).isEqualTo(value);
        }
    }

    @Test
    void shouldReadWhatVersionOneStored() {
        byte[] stored = HexFormat.of()
                .parseHex("020a02010462790206616461020202020102410402010242000201026b04040206040102520202020608020000");

        assertThat(ChangeCodec.encode(SMALL)).isEqualTo(stored);
        assertThat(ChangeCodec.decode(stored)).isEqualTo(SMALL);
    }

    @Test
    void shouldSpellOutALabelOrKeyOnlyOnce() {
        List<NodeChange> nodes =
                LongStream.range(0, 1000).mapToObj(id -> created(id, id)).toList();

        assertThat(ChangeCodec.encode(new Change(0, Map.of(), nodes, List.of())))
                .hasSizeLessThan(14 * nodes.size());
    }

    @Test
    void shouldRefuseAnotherVersionAndADamagedCount() {
        assertThatThrownBy(() -> ChangeCodec.decode(new Encoder(2).toBytes()))
                .hasMessageContaining("a change in format 2");
        assertThatThrownBy(() -> ChangeCodec.decode(
                        new Encoder(1).number(0).number(Integer.MAX_VALUE).toBytes()))
                .hasMessageContaining("damaged");
    }

    private static Object roundTrip(Object value) {
        byte[] bytes = ChangeCodec.encode(new Change(0, Map.of(), List.of(created(0, value)), List.of()));
        return ChangeCodec.decode(bytes).nodes().getFirst().knownValue("weight");
    }

    private static NodeChange created(long id, Object weight) {
        List<PropertyChange> properties = List.of(new PropertyChange("weight", null, weight));
        return new NodeChange(id, Effect.CREATED, List.of(), List.of("Parcel"), properties, Map.of());
    }
}
