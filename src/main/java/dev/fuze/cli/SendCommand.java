package dev.fuze.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.message.Json;
import dev.fuze.message.Limits;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.runtime.BrokerMessage;
import dev.fuze.runtime.Taps;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "send",
        description = "Sends messages to a broker through a running Fuze, and waits until it confirms them.",
        footer = {
            "%nExamples:",
            "  fuze send kafka:orders '{\"id\": 1}'",
            "  fuze send rabbitmq:alarms -F routingKey=high < alarms.jsonl"
        })
final class SendCommand implements Callable<Integer> {

    @Mixin
    EndpointOptions destination = new EndpointOptions();

    @Parameters(
            index = "1..*",
            paramLabel = "MESSAGE",
            description = "Default: each line of standard input that is not empty.")
    List<String> messages = new ArrayList<>();

    @Option(names = "--file", paramLabel = "FILE", description = "Sends the whole file as one message.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--key", paramLabel = "KEY", description = "The Kafka key of every message.")
    @Nullable
    String key;

    @Mixin
    Remote remote = new Remote();

    @Mixin
    Output output = new Output();

    private final List<BrokerMessage> batch = new ArrayList<>();
    private final List<Taps.Refusal> refused = new ArrayList<>();
    private long batchBytes;
    private int offered;

    @Override
    public Integer call() throws IOException {
        BrokerEndpoint endpoint = destination.endpoint();
        Client client = remote.client();
        messages.forEach(message -> add(message.getBytes(UTF_8)));
        for (Path file : files) {
            if (Files.size(file) > Limits.MESSAGE_BYTES) {
                throw new IllegalArgumentException(Limits.tooLarge(file.toString()));
            }
            add(Files.readAllBytes(file));
        }
        if (batch.isEmpty()) {
            sendLines(client, endpoint);
        }
        flush(client, endpoint);
        int sent = offered - refused.size();
        output.result(
                new Taps.Sent(sent, refused),
                "Sent " + Output.count(sent, "message", "messages") + " to " + endpoint.address() + ".");
        refused.forEach(refusal -> output.err()
                .println(
                        "fuze: message " + (refusal.index() + 1) + " was refused: " + Output.oneLine(refusal.cause())));
        return refused.isEmpty() ? 0 : Main.FAILED;
    }

    private void sendLines(Client client, BrokerEndpoint endpoint) throws IOException {
        // This charset hands every byte through as it is.
        var in = new BufferedReader(new InputStreamReader(System.in, ISO_8859_1));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            if (!line.isEmpty()) {
                add(line.getBytes(ISO_8859_1));
            }
            if (!in.ready() || batch.size() >= Limits.BATCH_COUNT || batchBytes >= Limits.BATCH_BYTES) {
                flush(client, endpoint);
            }
        }
    }

    private void add(byte[] body) {
        batch.add(BrokerMessage.of(null, key, body));
        batchBytes += body.length;
    }

    private void flush(Client client, BrokerEndpoint endpoint) {
        if (batch.isEmpty()) {
            return;
        }
        try {
            Taps.Sent answer =
                    Json.read(client.exchange("POST", "send", new Taps.Sending(endpoint, batch)), Taps.Sent.class);
            answer.refused()
                    .forEach(refusal -> refused.add(new Taps.Refusal(offered + refusal.index(), refusal.cause())));
        } catch (RuntimeException e) {
            if (offered > 0) {
                output.err().println("fuze: only the first " + offered + " messages were dealt with");
            }
            throw e;
        }
        offered += batch.size();
        batch.clear();
        batchBytes = 0;
    }
}
