package dev.fuze.component.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.pipeline.UriText;
import dev.fuze.policy.Documents;
import dev.fuze.policy.ingest.Format;
import dev.fuze.policy.ingest.RecordDecoder;
import java.util.List;
import java.util.stream.Stream;

/** Reads the URI options that sources and the ingest step share. */
final class Options {

    private Options() {}

    static Format format(String json) {
        return Documents.read(Documents.parse(UriText.decode(json).getBytes(UTF_8)), Format.class);
    }

    static List<RecordDecoder> decoders(String names) {
        return Stream.of(names.split(","))
                .map(String::strip)
                .map(RecordDecoder::valueOf)
                .toList();
    }
}
