package dev.fuze.broker.rabbitmq;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import dev.fuze.broker.ConnectionSettings;
import dev.fuze.message.Failure;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.rabbit.connection.RabbitConnectionFactoryBean;

/**
 * Connects to one broker. RabbitMQ blocks or closes a whole connection for one queue's sake, so each source and sink
 * opens its own. One more is shared by probes and by exclusive queues, which die with their connection.
 */
final class Connections implements AutoCloseable {

    static final int CLOSE_MILLIS = 1000;

    private static final int CONNECT_MILLIS = 5000;
    private static final int ANSWER_MILLIS = 10_000;
    private static final int HEARTBEAT_SECONDS = 15;

    /** Past the broker's own maximum: the client would drop the connection where Fuze quarantines the message. */
    private static final int LARGEST_INBOUND = (512 << 20) + 1;

    private final ConnectionFactory factory;
    private final ReentrantLock opening = new ReentrantLock();
    private volatile @Nullable Connection shared;

    Connections(CamelContext context, ConnectionSettings settings) {
        var bean = new RabbitConnectionFactoryBean();
        bean.setConnectionTimeout(CONNECT_MILLIS);
        bean.setChannelRpcTimeout(ANSWER_MILLIS);
        bean.setRequestedHeartbeat(HEARTBEAT_SECONDS);
        bean.setMaxInboundMessageBodySize(LARGEST_INBOUND);
        bean.setThreadFactory(Thread.ofVirtual().name("rabbitmq").factory());
        bean.setSslAlgorithm("TLS");
        setAddress(bean, settings);
        var options = settings.options();
        options.remove("uri");
        settings.bind(context, bean, options);
        bean.afterPropertiesSet();
        factory = bean.getRabbitConnectionFactory();
    }

    Connection open(String purpose) {
        try {
            return factory.newConnection("Fuze: " + purpose);
        } catch (IOException | TimeoutException e) {
            throw new Failure.Outage(
                    "cannot connect to " + factory.getHost() + ":" + factory.getPort(), Replies.inWords(e));
        }
    }

    Connection shared() throws InterruptedException {
        opening.lockInterruptibly();
        try {
            Connection connection = shared;
            if (connection == null || !connection.isOpen()) {
                connection = open("status and exclusive queues");
                shared = connection;
            }
            return connection;
        } finally {
            opening.unlock();
        }
    }

    @Override
    public void close() {
        Connection connection = shared;
        if (connection != null) {
            connection.abort(CLOSE_MILLIS);
        }
    }

    private static void setAddress(RabbitConnectionFactoryBean bean, ConnectionSettings settings) {
        // To the client a closing slash names a virtual host "", which cannot exist.
        String text = settings.require("uri").replaceFirst("/(?=\\?|$)", "");
        try {
            URI uri = URI.create(text);
            // The client would take a host that it cannot parse for localhost.
            if (uri.getHost() == null || uri.getScheme() == null) {
                throw settings.invalid("uri");
            }
            bean.setUri(uri);
            bean.setUseSSL(uri.getScheme().equalsIgnoreCase("amqps"));
        } catch (IllegalArgumentException _) {
            throw settings.invalid("uri");
        }
    }
}
