package dev.fuze.component.ingest;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.FuzeEndpoint;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.Activity;
import dev.fuze.pipeline.UriText;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;

/** {@code fuze:append} adds each message of a batch as a line to a file in the ingest folder, and syncs it. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:append", title = "Fuze append", producerOnly = true)
public final class AppendEndpoint extends FuzeEndpoint {

    /** Several streams may share a file. */
    private static final Object WRITING = new Object();

    @UriParam(description = "The file's path in the ingest folder.")
    private String path = "";

    public AppendEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    public void setPath(String path) {
        this.path = UriText.decode(path);
    }

    @Override
    public String describe() {
        return "to the file " + path;
    }

    @Override
    public Producer createProducer() {
        return producer((batch, _) -> append(batch), null);
    }

    private Batch append(Batch batch) {
        Path file = IngestFolder.of(fuze.settings()).resolve(path);
        synchronized (WRITING) {
            try {
                Files.createDirectories(file.getParent());
                try (var out = new FileOutputStream(file.toFile(), true)) {
                    var buffered = new BufferedOutputStream(out, 1 << 16);
                    if (endsInHalfALine(file)) {
                        buffered.write('\n');
                    }
                    for (Envelope envelope : batch.envelopes()) {
                        buffered.write(requireNonNullElse(envelope.body(), new byte[0]));
                        buffered.write('\n');
                    }
                    buffered.flush();
                    out.getFD().sync();
                }
            } catch (IOException e) {
                throw new Failure.Outage("the file " + path + " cannot be written", e);
            }
        }
        activity().add(Activity.Count.SENT, batch.size());
        return batch;
    }

    /** A crash or a full disk may have cut the last write short. */
    private static boolean endsInHalfALine(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(0, Files.size(file) - 1));
            int last = in.read();
            return last >= 0 && last != '\n';
        }
    }
}
