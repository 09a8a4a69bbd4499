package dev.fuze.component.ingest;

import dev.fuze.component.ingest.Cursors.Cursor;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Position;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.Source;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads numbered records from where the last run stopped. Their numbers are offsets, so each is written once. */
final class SequenceSource implements Source {

    private final SequenceEndpoint endpoint;
    private final String name;
    private final String epoch;

    private final CountDownLatch woken = new CountDownLatch(1);
    private final @Nullable Cursor saved;
    private @Nullable Numbered records;
    private @Nullable String fault;
    private long until;
    private long offset;
    private long checksum;
    private boolean ended;

    SequenceSource(SequenceEndpoint endpoint, long start, long until) {
        this.endpoint = endpoint;
        this.name = endpoint.describe() + " from " + start;
        this.epoch = Ids.digest(name).substring(0, 8);
        this.until = until;
        this.saved = endpoint.cursors().find(endpoint.getPolicy(), name).orElse(null);
        this.offset = saved == null ? start : saved.records();
        this.ended = saved != null && saved.ended();
    }

    @Override
    public Batch poll() throws InterruptedException {
        if (ended) {
            endpoint.activity().end("from " + endpoint.describe());
            woken.await();
            return Batch.EMPTY;
        }
        var envelopes = new ArrayList<Envelope>();
        try {
            if (fault == null) {
                fill(envelopes);
            }
        } catch (Failure.BadData | ZipException | EOFException e) {
            fault = Failure.describe(e);
        } catch (CharacterCodingException _) {
            fault = "it is not in the given encoding";
        } catch (IOException e) {
            throw new Failure.Outage(endpoint.describe(), e);
        }
        if (envelopes.isEmpty()) {
            if (fault != null) {
                throw endpoint.unreadable(fault);
            }
            acknowledge(Batch.EMPTY);
        }
        return new Batch(envelopes);
    }

    @Override
    public void acknowledge(Batch batch) {
        endpoint.cursors().save(endpoint.getPolicy(), name, offset, checksum, "", ended);
    }

    @Override
    public void wake() {
        woken.countDown();
    }

    @Override
    public void close() {
        if (records != null) {
            IOUtils.closeQuietly(records::close);
        }
    }

    private void fill(List<Envelope> envelopes) throws IOException {
        Numbered open = records == null ? resume() : records;
        for (long bytes = 0; endpoint.hasRoom(envelopes.size(), bytes); offset++) {
            Numbered.Item item = offset < until ? open.next() : null;
            if (item == null) {
                ended = true;
                return;
            }
            checksum = open.checksum(checksum, item);
            bytes += item.bytes().length;
            var position = new Position(name, epoch, offset, offset - 1, Long.MAX_VALUE);
            String id = epoch + ":line-" + item.line() + ":" + offset;
            var envelope = new Envelope(id, item.bytes(), null, epoch, position, Envelope.NO_RULE, Map.of());
            if (item.looksLikeTotals()) {
                var doubt = new Failure.BadData(
                        "Fuze.BadRow", "the last row looks like totals; replay it if it is a record");
                endpoint.quarantine("from " + endpoint.describe(), "", List.of(new Rejection(envelope, doubt)));
                until = offset + 1;
            } else {
                envelopes.add(envelope);
            }
        }
    }

    private Numbered resume() throws IOException {
        Numbered open = endpoint.records();
        records = open;
        checksum = open.skip(offset);
        if (saved != null && saved.checksum() != checksum) {
            throw new Failure.BadData(
                    "Fuze.Changed",
                    "its first " + offset
                            + " records have changed since they were written; put them back, or create the stream anew");
        }
        return open;
    }
}
