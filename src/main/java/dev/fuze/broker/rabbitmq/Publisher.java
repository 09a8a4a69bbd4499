package dev.fuze.broker.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Return;
import com.rabbitmq.client.ShutdownSignalException;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Rejection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Publishes in order with confirms, and finds out which messages the broker refused or could not route. */
final class Publisher {

    private static final int FIRST_PAUSE_MILLIS = 15;
    private static final int LONGEST_PAUSE_MILLIS = 1000;

    private final Connection connection;
    private final Runnable onProgress;
    private final Map<String, Integer> returns = new ConcurrentHashMap<>();
    private final NavigableSet<Long> unanswered = new ConcurrentSkipListSet<>();
    private final AtomicLong firstTurnedDown = new AtomicLong();
    private @Nullable Channel channel;
    private int largestAccepted = 64 << 10;

    /** What the broker will never take, and what reached no queue. All the rest is confirmed. */
    record Outcome(List<Rejection> refused, List<Publication> unroutable) {}

    Publisher(Connection connection, Runnable onProgress) {
        this.connection = connection;
        this.onProgress = onProgress;
    }

    Outcome publish(List<Publication> all) throws IOException, InterruptedException {
        var outcome = new Outcome(new ArrayList<>(), new ArrayList<>());
        int from = 0;
        for (int i = 0; i < all.size(); i++) {
            // A refusal closes the channel and so loses the confirms of the messages before it.
            if (all.get(i).envelope().size() > largestAccepted
                    || all.get(i).properties().getUserId() != null) {
                publishTogether(all.subList(from, i), outcome);
                publishAlone(all.get(i), outcome);
                from = i + 1;
            }
        }
        publishTogether(all.subList(from, all.size()), outcome);
        return outcome;
    }

    /** Goes on one by one from the first message that fails, so that a batch gets through a smaller queue. */
    private void publishTogether(List<Publication> run, Outcome outcome) throws IOException, InterruptedException {
        int confirmed = 0;
        try {
            confirmed = run.isEmpty() ? 0 : confirm(run, outcome);
        } catch (ShutdownSignalException e) {
            requireRefusal(e);
        }
        for (Publication one : run.subList(confirmed, run.size())) {
            publishAlone(one, outcome);
        }
    }

    private void publishAlone(Publication one, Outcome outcome) throws IOException, InterruptedException {
        try {
            for (int pause = FIRST_PAUSE_MILLIS; confirm(List.of(one), outcome) == 0; pause *= 4) {
                if (pause > LONGEST_PAUSE_MILLIS) {
                    throw new Failure.Outage("the broker turned a message down, as it does when a queue is full");
                }
                Thread.sleep(pause);
            }
        } catch (ShutdownSignalException e) {
            requireRefusal(e);
            String reply = Failure.describe(Replies.inWords(e));
            String code = reply.contains("message size") ? "Fuze.OverLimit" : "Fuze.Refused";
            outcome.refused()
                    .add(new Rejection(one.envelope(), new Failure.BadData(code, "RabbitMQ refuses it: " + reply)));
        }
    }

    /** Returns how many were confirmed before the first that was not. */
    private int confirm(List<Publication> run, Outcome outcome) throws IOException, InterruptedException {
        Channel open = channel();
        returns.clear();
        unanswered.clear();
        firstTurnedDown.set(Long.MAX_VALUE);
        long first = open.getNextPublishSeqNo();
        for (Publication one : run) {
            unanswered.add(open.getNextPublishSeqNo());
            open.basicPublish(
                    one.binding().exchange().name(), one.binding().routingKey(), true, one.properties(), one.body());
            onProgress.run();
        }
        int confirmed = open.waitForConfirms() ? run.size() : (int) (firstTurnedDown.get() - first);
        for (Publication one : run.subList(0, confirmed)) {
            largestAccepted = Math.max(largestAccepted, one.envelope().size());
            // A message's return comes before its confirm.
            if (!returns.isEmpty() && takeReturn(one)) {
                outcome.unroutable().add(one);
            }
        }
        return confirmed;
    }

    private static void requireRefusal(ShutdownSignalException closed) {
        if (Replies.code(closed) != AMQP.PRECONDITION_FAILED) {
            throw closed;
        }
    }

    private Channel channel() throws IOException {
        if (channel == null || !channel.isOpen()) {
            channel = connection.createChannel();
            channel.confirmSelect();
            channel.addConfirmListener(this::noteAnswer, this::noteTurnedDown);
            channel.addReturnListener(this::noteReturn);
        }
        return channel;
    }

    private void noteTurnedDown(long number, boolean andEarlier) {
        long earliest = andEarlier ? requireNonNullElse(unanswered.ceiling(0L), number) : number;
        firstTurnedDown.accumulateAndGet(earliest, Math::min);
        noteAnswer(number, andEarlier);
    }

    private void noteAnswer(long number, boolean andEarlier) {
        unanswered.subSet(andEarlier ? 0 : number, true, number, true).clear();
        onProgress.run();
    }

    private void noteReturn(Return message) {
        returns.merge(identity(message.getProperties(), message.getRoutingKey(), message.getBody()), 1, Integer::sum);
    }

    private boolean takeReturn(Publication one) {
        return returns.merge(identity(one.properties(), one.binding().routingKey(), one.body()), -1, Integer::sum) >= 0;
    }

    private static String identity(AMQP.BasicProperties properties, String routingKey, byte[] body) {
        return Ids.digest(properties.getMessageId().getBytes(UTF_8), routingKey.getBytes(UTF_8), body);
    }
}
