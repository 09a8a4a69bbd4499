package dev.fuze.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuze.message.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {

    @ParameterizedTest
    @ValueSource(strings = {"FUZE_STORE_MAXBYTES", "FUZE_STORE_MAX_BYTES"})
    void shouldLetAVariableWinOverTheFile(String variable) {
        var file = new Properties();
        file.setProperty("fuze.store.maxBytes", "1");

        assertThat(new Settings(file, Map.of(variable, "2")).number("fuze.store.maxBytes", 0))
                .isEqualTo(2);
    }

    @Test
    void shouldReadAFileAsAnEditorOnWindowsSavesIt(@TempDir Path folder) throws IOException {
        Path file =
                Files.writeString(folder.resolve("fuze.properties"), "\uFEFFfuze.port = 81 \r\nfuze.token=pässe\r\n");

        var settings = new Settings(Settings.read(file), Map.of());

        assertThat(settings.number("fuze.port", 0)).isEqualTo(81);
        assertThat(settings.find("fuze.token")).contains("pässe");
    }

    @Test
    void shouldNameASettingThatIsNotANumber() {
        assertThatThrownBy(() -> new Settings(new Properties(), Map.of("FUZE_PORT", "80a")).number("fuze.port", 0))
                .extracting(Failure::describe)
                .isEqualTo("the setting fuze.port must be a whole number");
    }
}
