package dev.fuze.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Json;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.Resource;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.util.FileUtil;

/** The files of {@code policies/}, which the build puts into the jar. */
final class ExamplePolicies {

    record Example(String name, JsonNode policy) {}

    private ExamplePolicies() {}

    static List<Example> all(CamelContext camel) {
        try {
            var examples = new ArrayList<Example>();
            for (Resource file : PluginHelper.getPackageScanResourceResolver(camel)
                    .findResources("classpath:dev/fuze/api/policies/*.json")) {
                try (InputStream in = file.getInputStream()) {
                    examples.add(new Example(FileUtil.onlyName(file.getLocation()), Json.MAPPER.readTree(in)));
                }
            }
            examples.sort(Comparator.comparing(Example::name));
            return examples;
        } catch (Exception e) {
            throw new IllegalStateException("the examples cannot be read", e);
        }
    }
}
