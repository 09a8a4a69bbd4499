package dev.fuze.component.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.component.FuzeComponent;
import org.apache.camel.spi.UriEndpoint;

/** {@code fuze:numbers} gives whole numbers, each as text. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:numbers", title = "Fuze numbers", consumerOnly = true)
public final class NumbersEndpoint extends SequenceEndpoint {

    public NumbersEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    @Override
    public String describe() {
        return "the numbers";
    }

    @Override
    Numbered records() {
        return new Numbered() {
            private long next;

            @Override
            public Item next() {
                byte[] digits = Long.toString(next++).getBytes(UTF_8);
                return new Item(digits, next);
            }

            @Override
            public long skip(long count) {
                next = count;
                return 0;
            }

            @Override
            public long checksum(long soFar, Item item) {
                return 0;
            }

            @Override
            public void close() {}
        };
    }
}
