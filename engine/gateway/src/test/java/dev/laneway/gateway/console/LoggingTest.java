package dev.laneway.gateway.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class LoggingTest {
    private final List<String> lines = new CopyOnWriteArrayList<>();
    private final Logging.Diversion diversion = Logging.divertTo(lines::add);
    private final Logger own = LoggerFactory.getLogger("dev.laneway.core.Part");

    @AfterEach
    void restore() {
        diversion.close();
        Logging.configure(Logging.Style.COMMAND, false);
    }

    @Test
    void aCommandShowsOnlyWarningsAndNoStackTrace() {
        Logging.configure(Logging.Style.COMMAND, false);
        own.info("started");
        own.warn("it failed", new IOException("no route"));
        assertThat(lines).containsExactly("warning: it failed (java.io.IOException: no route)");
    }

    @Test
    void aSecretShowsInNoLineAndNoStackTraceOfAnyLibrary() {
        Logging.secrets().add("log-test-7Hq2");
        for (Logging.Style style : Logging.Style.values()) {
            Logging.configure(style, false);
            LoggerFactory.getLogger("okhttp3.Client")
                    .warn("GET /{}", "log-test-7Hq2", new IOException("log-test-7Hq2"));
        }
        assertThat(lines).hasSize(2).allMatch(line -> line.contains("GET /***") && !line.contains("7Hq2"));
    }

    @Test
    void verboseAddsNothingOfALibrary() {
        Logging.configure(Logging.Style.SERVICE, true);
        own.debug("detail");
        LoggerFactory.getLogger("okhttp3.Client").debug("Authorization: secret");
        LoggerFactory.getLogger("org.eclipse.jetty.Server").info("started");
        assertThat(lines).singleElement().asString().endsWith("DEBUG Part: detail");
    }

    @Test
    void nobodysTextCanForgeAnEntryOrDriveTheTerminal() {
        Logging.configure(Logging.Style.SERVICE, false);
        own.warn("from {}", "a\nforged\u001b[2J\u009b\r", new IOException("b\nforged\u001b"));
        List<String> printed = lines.getFirst().lines().toList();
        assertThat(printed.getFirst()).endsWith("from a\\nforged\\u001b[2J\\u009b\\u000d");
        assertThat(printed.subList(1, printed.size())).allMatch(line -> line.startsWith(" "));
        assertThat(lines.getFirst()).doesNotContain("\u001b");
    }
}
