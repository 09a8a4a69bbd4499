package dev.fuze.broker.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Publishes in order with confirms, and finds out which messages the broker refused or could not route. */
final class Publisher {

    private final Connection connection;
    private final Runnable onProgress;
    private final Map<String, Integer> returns = new ConcurrentHashMap<>();
    private @Nullable Channel channel;
    private int largestAccepted = 64 << 10;

    Publisher(Connection connection, Runnable onProgress) {
        this.connection = connection;
        this.onProgress = onProgress;
    }

    /** Adds what the broker will never take to {@code refused}, and returns what reached no queue. */
    List<Publication> publish(List<Publication> all, List<Rejection> refused) throws IOException, InterruptedException {
        var unroutable = new ArrayList<Publication>();
        int from = 0;
        for (int i = 0; i < all.size(); i++) {
            // A refusal closes the channel and so loses the confirms of the messages before it.
            if (all.get(i).envelope().size() > largestAccepted || all.get(i).properties().getUserId() != null) {
                unroutable.addAll(settle(all.subList(from, i), refused));
                unroutable.addAll(settle(all.subList(i, i + 1), refused));
                from = i + 1;
            }
        }
        unroutable.addAll(settle(all.subList(from, all.size()), refused));
        return unroutable;
    }

    private List<Publication> settle(List<Publication> run, List<Rejection> refused)
            throws IOException, InterruptedException {
        try {
            return run.isEmpty() ? List.of() : confirm(run);
        } catch (ShutdownSignalException e) {
            if (Replies.code(e) != AMQP.PRECONDITION_FAILED) {
                throw e;
            }
            if (run.size() == 1) {
                String reply = Failure.describe(Replies.inWords(e));
                String code = reply.contains("message size") ? "Fuze.OverLimit" : "Fuze.Refused";
                refused.add(new Rejection(
                        run.getFirst().envelope(), new Failure.BadData(code, "RabbitMQ refuses it: " + reply)));
                return List.of();
            }
            var unroutable = new ArrayList<Publication>();
            for (Publication one : run) {
                unroutable.addAll(settle(List.of(one), refused));
            }
            return unroutable;
        }
    }

    private List<Publication> confirm(List<Publication> run) throws IOException, InterruptedException {
        Channel open = channel();
        returns.clear();
        for (Publication one : run) {
            open.basicPublish(
                    one.binding().exchange().name(), one.binding().routingKey(), true, one.properties(), one.body());
            onProgress.run();
        }
        if (!open.waitForConfirms()) {
            throw new Failure.Outage("the broker turned messages down, as it does when a queue is full");
        }
        run.forEach(one -> largestAccepted = Math.max(largestAccepted, one.envelope().size()));
        // A message's return comes before its confirm.
        return returns.isEmpty() ? List.of() : run.stream().filter(this::takeReturn).toList();
    }

    private Channel channel() throws IOException {
        if (channel == null || !channel.isOpen()) {
            channel = connection.createChannel();
            channel.confirmSelect();
            channel.addConfirmListener((_, _) -> onProgress.run(), (_, _) -> onProgress.run());
            channel.addReturnListener(this::noteReturn);
        }
        return channel;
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
