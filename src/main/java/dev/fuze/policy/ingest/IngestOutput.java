package dev.fuze.policy.ingest;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.fuze.policy.BrokerEndpoint;

/** A place that gets each committed record's entities. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({@JsonSubTypes.Type(IngestOutput.WriteToBroker.class), @JsonSubTypes.Type(IngestOutput.WriteToFile.class)
})
public sealed interface IngestOutput {

    /** One message for each record. */
    record WriteToBroker(BrokerEndpoint endpoint) implements IngestOutput {}

    /** One line for each record, in a file of the ingest folder. */
    record WriteToFile(String path) implements IngestOutput {}
}
