package dev.fuze.component.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.broker.ConnectionSettings;
import dev.fuze.broker.sqs.FuzeSqsComponent;
import dev.fuze.component.FuzeComponent;
import dev.fuze.message.Limits;
import dev.fuze.pipeline.UriText;
import dev.fuze.policy.Broker;
import dev.fuze.policy.ingest.Format;
import dev.fuze.policy.ingest.RecordDecoder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.jspecify.annotations.Nullable;

/** {@code fuze:document} gives the lines or CSV rows of a file in the ingest folder, or of an object in S3. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:document", title = "Fuze document", consumerOnly = true)
public final class DocumentEndpoint extends SequenceEndpoint {

    @UriParam(description = "The file's path in the ingest folder, or the object's key.")
    private String path = "";

    @UriParam(description = "The S3 bucket, if the document is not a file.")
    private @Nullable String bucket;

    @UriParam(defaultValue = "sqs", description = "Names the fuze.connections.* settings that reach the bucket.")
    private String connection = Broker.SQS.defaultConnection();

    @UriParam(description = "For CSV, the format that fuze:ingest has. By default, each line is a record.")
    private Format format = Format.of(Format.Type.CypherLine, "");

    @UriParam(defaultValue = "UTF-8", description = "The text's encoding, unless it has a byte order mark.")
    private Charset encoding = UTF_8;

    @UriParam(description = "The most bytes in a record. The default and the most is 64 MiB.")
    private int maximumLineSize = Limits.MESSAGE_BYTES;

    @UriParam(description = "Gzip or Zlib, if the whole document is compressed.")
    private List<RecordDecoder> decoders = List.of();

    public DocumentEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    public void setPath(String path) {
        this.path = UriText.decode(path);
    }

    public void setBucket(String bucket) {
        this.bucket = UriText.decode(bucket);
    }

    public void setConnection(String connection) {
        this.connection = UriText.decode(connection);
    }

    public void setFormat(String json) {
        this.format = Options.format(json);
    }

    public void setEncoding(String name) {
        this.encoding = Charset.forName(name);
    }

    public void setMaximumLineSize(int bytes) {
        this.maximumLineSize = Math.min(bytes, Limits.MESSAGE_BYTES);
    }

    public void setDecoders(String names) {
        this.decoders = Options.decoders(names);
    }

    @Override
    public String describe() {
        return bucket == null ? "the file " + path : "the S3 object " + bucket + "/" + path;
    }

    @Override
    Numbered records() throws IOException {
        InputStream in = bucket == null
                ? Files.newInputStream(IngestFolder.of(fuze.settings()).existing(path))
                : getCamelContext()
                        .getComponent("fuze-sqs", FuzeSqsComponent.class)
                        .openObject(new ConnectionSettings(fuze.settings(), connection), bucket, path);
        try {
            return new DocumentRecords(Decoding.asUtf8(Decoding.open(in, decoders), encoding), format, maximumLineSize);
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }
}
