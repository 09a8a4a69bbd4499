package dev.fuze.cli;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.message.Json;
import dev.fuze.message.Limits;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.runtime.BrokerMessage;
import dev.fuze.runtime.Taps;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "tail",
        description = "Prints a broker's messages as they arrive, one a line, through a running Fuze.",
        footer = {
            "%nExamples:",
            "  fuze tail kafka:orders --from-start --count 10",
            "  fuze tail rabbitmq -F queue=alarms --consume"
        })
final class TailCommand implements Callable<Integer> {

    @Mixin
    EndpointOptions source = new EndpointOptions();

    @Option(names = "--from-start", description = "Begins with a Kafka topic's oldest message.")
    boolean fromStart;

    @Option(
            names = "--consume",
            description = "Agrees that what is printed may be lost to other consumers. RabbitMQ and SQS need it.")
    boolean consume;

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            description = "Ends after this many messages.")
    long count = Long.MAX_VALUE;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "Ends after this long with no message; with 1 if --count was not reached.")
    long timeout = Long.MAX_VALUE;

    @Mixin
    Remote remote = new Remote();

    @Mixin
    Output output = new Output();

    private volatile boolean interrupted;

    @Override
    public Integer call() {
        if (fromStart) {
            source.fields.put("startPosition", BrokerEndpoint.StartPosition.EARLIEST.name());
        }
        BrokerEndpoint endpoint = source.endpoint();
        Client client = remote.client();
        String tail = "tail/"
                + client.call("POST", "tail", new Taps.Tailing(endpoint, consume))
                        .path("id")
                        .asText();
        var leave = new Thread(() -> {
            interrupted = true;
            leave(client, tail);
        });
        Runtime.getRuntime().addShutdownHook(leave);
        output.err().println("Listening to " + endpoint.address() + "...");
        try {
            long printed = follow(client, tail);
            if (count != Long.MAX_VALUE && printed < count) {
                throw new IllegalStateException("only " + printed + " of " + count + " messages came");
            }
            return 0;
        } catch (Client.Refused e) {
            if (interrupted) {
                return Main.FAILED;
            }
            throw e;
        } finally {
            if (!interrupted) {
                leave(client, tail);
                Runtime.getRuntime().removeShutdownHook(leave);
            }
        }
    }

    /** A batch is acknowledged only once it has been printed. */
    private long follow(Client client, String tail) {
        long printed = 0;
        for (Instant last = Instant.now();
                printed < count && Duration.between(last, Instant.now()).toSeconds() < timeout; ) {
            long most = Math.min(count - printed, Limits.BATCH_COUNT);
            List<BrokerMessage> messages = Json.read(
                            client.exchange("POST", tail + "/next?limit=" + most, null), Taps.Messages.class)
                    .messages();
            for (BrokerMessage message : messages) {
                output.result(message, asText(message));
            }
            if (output.out().checkError()) {
                throw new IllegalStateException("the output was closed");
            }
            if (!messages.isEmpty()) {
                client.call("POST", tail + "/acknowledge", null);
                printed += messages.size();
                last = Instant.now();
            }
        }
        return printed;
    }

    private static String asText(BrokerMessage message) {
        if (message.messageBase64() != null) {
            return "base64:" + Base64.getEncoder().encodeToString(message.messageBase64());
        }
        String text = requireNonNullElse(message.message(), "");
        return Output.isTerminal() ? Output.oneLine(text) : text;
    }

    private static void leave(Client client, String tail) {
        try {
            client.call("DELETE", tail, null);
        } catch (Client.Refused | Client.Unreachable _) {
            // Fuze closes a tail that nobody reads.
        }
    }
}
