package dev.fuze.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.component.platform.http.vertx.HttpMessage;
import org.apache.camel.support.DefaultComponent;

/** {@code api:NAME} runs the operation of that name for a REST route, and makes its result or its error the response. */
final class ApiComponent extends DefaultComponent {

    private final Map<String, Function<Request, Object>> operations = new HashMap<>();

    void add(String name, Function<Request, Object> operation) {
        operations.put(name, operation);
    }

    @Override
    protected Endpoint createEndpoint(String uri, String name, Map<String, Object> options) {
        var operation = requireNonNull(operations.get(name), name);
        return new org.apache.camel.support.ProcessorEndpoint(uri, this, exchange -> answer(exchange, operation));
    }

    private static void answer(Exchange exchange, Function<Request, Object> operation) {
        HttpMessage message = exchange.getIn(HttpMessage.class);
        Answer answer;
        try {
            byte[] body = requireNonNullElse(message.getBody(byte[].class), new byte[0]);
            Object result = operation.apply(new Request(message.getRequest(), body));
            answer = result instanceof Answer given ? given : Answer.json(200, result);
        } catch (RuntimeException e) {
            answer = Answer.of(e);
        }
        // Camel would send the request's headers back, the token among them.
        message.getHeaders().clear();
        message.setHeader(Exchange.HTTP_RESPONSE_CODE, answer.status());
        message.setHeader(Exchange.CONTENT_TYPE, answer.contentType());
        message.setBody(answer.body());
    }
}
