package dev.fuze.broker.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Method;
import com.rabbitmq.client.ShutdownSignalException;
import dev.fuze.message.Failure;
import org.jspecify.annotations.Nullable;

/** RabbitMQ refuses a request by closing the channel or the connection. This finds its reply in an exception. */
final class Replies {

    private Replies() {}

    /** The code with which the broker closed the channel, or zero. */
    static int code(Throwable error) {
        return reasonIn(error) instanceof AMQP.Channel.Close close ? close.getReplyCode() : 0;
    }

    /** The broker's own words where it gave any, otherwise the error itself. */
    static Throwable inWords(Throwable error) {
        return switch (reasonIn(error)) {
            case AMQP.Channel.Close close -> new Failure.Outage(close.getReplyText());
            case AMQP.Connection.Close close -> new Failure.Outage(close.getReplyText());
            case null, default -> error;
        };
    }

    private static @Nullable Method reasonIn(@Nullable Throwable error) {
        return switch (error) {
            case null -> null;
            case ShutdownSignalException signal -> signal.getReason();
            default -> reasonIn(error.getCause());
        };
    }
}
