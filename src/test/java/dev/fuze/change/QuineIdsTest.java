package dev.fuze.change;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.random.RandomGenerator;
import org.apache.commons.codec.digest.MurmurHash3;
import org.junit.jupiter.api.Test;

class QuineIdsTest {

    @Test
    void shouldHashAsAnotherMurmurDoesAtEveryLength() {
        RandomGenerator random = new Random(1);
        for (int length = 0; length < 70; length++) {
            byte[] data = new byte[length];
            random.nextBytes(data);
            var ours = ByteBuffer.wrap(Murmur3.hash(data)).order(ByteOrder.LITTLE_ENDIAN);
            assertThat(new long[] {ours.getLong(), ours.getLong()}).isEqualTo(MurmurHash3.hash128x64(data));
        }
    }

    @Test
    void shouldGiveQuinesIds() {
        assertThat(QuineIds.from(List.of(1L))).isEqualTo("27dd96d6-75be-30f8-8d97-71b670468f39");
        assertThat(QuineIds.from(List.of(1.5))).isEqualTo("094c7566-0eda-3250-b9d3-30227b590ee9");
        assertThat(QuineIds.from(List.of(true))).isEqualTo("5edfd1fc-4850-3e33-bd6c-6f4f9783fba2");
        assertThat(QuineIds.from(List.of("db", "enwiki"))).isEqualTo("9dfc5bd3-ed91-36e3-ac4b-c4e65302286b");
        assertThat(QuineIds.from(List.of(List.of(1L, "a")))).isEqualTo("ae414941-2bbc-3c09-9dea-40fc1e5c5f5d");
        assertThat(QuineIds.from(List.of(Map.of("b", 2L, "a", "x")))).isEqualTo("8245cc0d-565b-3001-b7da-74f73149eec1");
    }

    @Test
    void shouldBeNullOnlyForANullArgument() {
        assertThat(QuineIds.from(Arrays.asList("a", null))).isNull();
        assertThat(QuineIds.from(List.of(Arrays.asList("a", null)))).isNotNull();
    }

    @Test
    void shouldStoreOnlyWhatAPropertyCannotHoldAsJson() {
        assertThat(NestedValues.stored(List.of(1L, 2.5))).isEqualTo(List.of(1L, 2.5));
        assertThat(NestedValues.stored(List.of(Long.MAX_VALUE, 2.5))).isEqualTo("[9223372036854775807,2.5]\t");
        assertThat(NestedValues.stored(Map.of("b", Arrays.asList(1.0, null), "a", "\"\n")))
                .isEqualTo("{\"a\":\"\\\"\\" + "u000a\",\"b\":[1.0,null]}\t");
    }
}
