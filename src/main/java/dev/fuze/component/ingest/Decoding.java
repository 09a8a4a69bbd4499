package dev.fuze.component.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.message.Failure;
import dev.fuze.message.Limits;
import dev.fuze.policy.ingest.RecordDecoder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** From a source's bytes to a record's. */
final class Decoding {

    private Decoding() {}

    static InputStream open(InputStream encoded, List<RecordDecoder> decoders) throws IOException {
        InputStream in = encoded;
        for (RecordDecoder decoder : decoders) {
            in = switch (decoder) {
                case Zlib -> new InflaterInputStream(in);
                case Gzip -> new GZIPInputStream(in, 1 << 13);
                case Base64 ->
                    new ByteArrayInputStream(
                            Base64.getDecoder().decode(text(whole(in)).replaceAll("\\s", "")));
            };
        }
        return in;
    }

    static byte[] message(byte[] encoded, List<RecordDecoder> decoders) {
        if (decoders.isEmpty()) {
            return encoded;
        }
        try {
            return whole(open(new ByteArrayInputStream(encoded), decoders));
        } catch (IOException | IllegalArgumentException e) {
            throw new Failure.BadData(
                    "Fuze.NotDecodable", "the message is not " + decoders + ": " + Failure.describe(e));
        }
    }

    /** A byte order mark is dropped, and wins over the given encoding. */
    static InputStream asUtf8(InputStream bytes, Charset encoding) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset actual = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : encoding;
        return actual.equals(UTF_8)
                ? in
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(in, actual.newDecoder()))
                        .setCharset(UTF_8)
                        .get();
    }

    static String text(byte[] bytes) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException _) {
            throw new Failure.BadData(
                    "Fuze.NotText", "the record is not UTF-8; for a file in another encoding, set encoding");
        }
    }

    private static byte[] whole(InputStream in) throws IOException {
        try (in) {
            byte[] bytes = in.readNBytes(Limits.MESSAGE_BYTES + 1);
            if (bytes.length > Limits.MESSAGE_BYTES) {
                throw new Failure.BadData("Fuze.OverLimit", Limits.tooLarge("the decoded message"));
            }
            return bytes;
        }
    }
}
