package dev.fuze.api;

import dev.fuze.message.Limits;
import dev.fuze.policy.Documents;
import dev.fuze.runtime.Doctor;
import dev.fuze.runtime.Taps;
import dev.fuze.runtime.Uploads;
import java.util.Map;

/** What the commands doctor, send, tail and ingest call. */
record OperatorOperations(Doctor doctor, Taps taps, Uploads uploads) {

    void addTo(ApiComponent api) {
        api.add("doctor", _ -> doctor.examine());
        api.add("send", request -> taps.send(Documents.read(Documents.parse(request.body()), Taps.Sending.class)));
        api.add(
                "openTail",
                request ->
                        Map.of("id", taps.open(Documents.read(Documents.parse(request.body()), Taps.Tailing.class))));
        api.add(
                "readTail",
                request -> taps.next(request.require("id"), (int)
                        request.number("limit", Limits.BATCH_COUNT, 1, Limits.BATCH_COUNT)));
        api.add("acknowledgeTail", request -> {
            taps.acknowledge(request.require("id"));
            return Answer.DONE;
        });
        api.add(
                "upload",
                request -> uploads.write(
                        request.require("name"), request.number("offset", 0, 0, Long.MAX_VALUE), request.body()));
        api.add("deleteUpload", request -> {
            uploads.delete(request.require("name"));
            return Answer.DONE;
        });
        api.add("closeTail", request -> {
            taps.close(request.require("id"));
            return Answer.DONE;
        });
    }
}
