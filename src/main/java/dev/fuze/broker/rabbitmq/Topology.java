package dev.fuze.broker.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import dev.fuze.message.Failure;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Declares what is missing, and leaves what exists as it is. */
final class Topology implements AutoCloseable {

    private static final String RESERVED = "amq.";

    private final Connection connection;
    private @Nullable Channel channel;

    @FunctionalInterface
    private interface Request {
        void send(Channel channel) throws IOException;
    }

    Topology(Connection connection) {
        this.connection = connection;
    }

    /**
     * Binds only if asked to, or if one of the two ends was missing.
     *
     * @throws Failure.BadData if the broker will never accept a declaration
     */
    void ensure(Binding binding, boolean bind) throws IOException {
        boolean newExchange = !binding.exchange().isDefault() && declare(binding.exchange());
        Binding.Queue queue = binding.queue();
        if (queue == null) {
            return;
        }
        boolean anythingNew = declare(queue) || newExchange;
        if (binding.exchange().isDefault() || !(bind || anythingNew)) {
            return;
        }
        try {
            channel().queueBind(queue.name(), binding.exchange().name(), binding.routingKey());
        } catch (IOException e) {
            // A user who may only read or publish relies on the bindings that the operator made.
            boolean notOurs = Replies.code(e) == AMQP.ACCESS_REFUSED || Replies.code(e) == AMQP.RESOURCE_LOCKED;
            if (anythingNew || !notOurs) {
                throw e;
            }
        }
    }

    /** The messages that are ready in a queue; none if it is missing or another connection's own. */
    long depth(String queue) throws IOException {
        try {
            return channel().queueDeclarePassive(queue).getMessageCount();
        } catch (IOException e) {
            if (Replies.code(e) == AMQP.NOT_FOUND || Replies.code(e) == AMQP.RESOURCE_LOCKED) {
                return 0;
            }
            throw e;
        }
    }

    /** The open channel, since every refusal closes one. */
    Channel channel() throws IOException {
        if (channel == null || !channel.isOpen()) {
            channel = connection.openChannel().orElseThrow(() -> new Failure.Outage("no channel is free"));
        }
        return channel;
    }

    @Override
    public void close() throws IOException {
        if (channel != null) {
            channel.abort();
        }
    }

    private boolean declare(Binding.Exchange exchange) throws IOException {
        String name = exchange.name();
        return declare(name, on -> on.exchangeDeclarePassive(name), on -> {
            if (exchange.type().equals(Binding.SYSTEM)) {
                throw new Failure.Outage("there is no exchange " + name + ", and the type system is never declared");
            }
            if (name.startsWith(RESERVED)) {
                throw new Failure.Outage("there is no exchange " + name + ", and only the broker may use that name");
            }
            on.exchangeDeclare(name, exchange.type(), exchange.durable(), exchange.autoDelete(), exchange.arguments());
        });
    }

    private boolean declare(Binding.Queue queue) throws IOException {
        String name = queue.name();
        return declare(
                name,
                on -> on.queueDeclarePassive(name),
                on -> on.queueDeclare(name, queue.durable(), queue.exclusive(), queue.autoDelete(), queue.arguments()));
    }

    /** Whether it was missing. */
    private boolean declare(String name, Request look, Request create) throws IOException {
        if (exists(look)) {
            return false;
        }
        try {
            create.send(channel());
        } catch (IOException e) {
            if (Replies.code(e) != AMQP.PRECONDITION_FAILED && !name.startsWith(RESERVED)) {
                throw e;
            }
            // Someone else may just have declared it in another way.
            if (!exists(look)) {
                throw new Failure.BadData(
                        "Fuze.Refused", name + " cannot be declared: " + Failure.describe(Replies.inWords(e)));
            }
        }
        return true;
    }

    private boolean exists(Request look) throws IOException {
        try {
            look.send(channel());
            return true;
        } catch (IOException e) {
            return switch (Replies.code(e)) {
                case AMQP.NOT_FOUND -> false;
                case AMQP.RESOURCE_LOCKED -> true;
                default -> throw e;
            };
        }
    }
}
