package dev.laneway.gateway.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@code send}, {@code trace} and {@code sessions}. */
class RecordCommandsTest extends CommandFixture {
    @Test
    void sendPrintsTheAnswerOrSaysWhyThereIsNone() {
        assertThat(run("send", "hello").err()).startsWith("No gateway is running");
        serve(home.engine());

        assertThat(run("send", "--wait", "two\n\tlines", "here"))
                .isEqualTo(new Result(0, "re: two\n\tlines here\n", ""));
        assertThat(run("send", "--wait", "/status").out()).startsWith("Idle.");
        assertThat(run("send", "--wait", " ").err()).contains("it is empty");
        Result failed = run("send", "--wait", "fail");
        assertThat(failed.status()).isOne();
        assertThat(failed.out()).isEmpty();
        assertThat(failed.err()).contains("was not answered, but failed: as asked");
        assertThat(run("send", "--session", "work", "hold", "--json")
                        .json()
                        .path("sessionKey")
                        .asString())
                .isEqualTo("agent:main:work");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMessageIsTracedByItsNumberAndByItsSender(boolean running) {
        serve(home.engine());
        String id = run("send", "hold", "--json").json().path("number").asString();
        run("queue", "cancel", id);
        if (!running) {
            stopGateway();
        }

        assertThat(run("trace", "#" + id).out())
                .contains("> hold", "its run started", "Not answered, but cancelled by an operator.");
        JsonNode traced = run("trace", "--sender", "webchat:admin", "--json").json();
        assertThat(traced.at("/messages/0/steps").findValuesAsString("by")).containsExactly("operator");
        assertThat(traced.path("running").asBoolean()).isEqualTo(running);
        assertThat(run("trace", "999").err()).contains("no message 999");
        assertThat(run("trace", "--sender", "webchat:nobody").status()).isOne();
        assertThat(run("trace", "--sender", "4711").err()).contains("such as telegram:4711");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void sessionsAreListedInPagesExportedAndErased(boolean running) throws IOException {
        serve(home.engine());
        run("send", "--wait", "--session", "a", "quokka\nlines");
        run("send", "--wait", "--session", "a", "/new");
        run("send", "--wait", "--session", "b", "wombat");
        if (!running) {
            stopGateway();
        }

        assertThat(run("sessions", "list", "--limit", "1").out()).contains("agent:main:b", "--offset 1");
        assertThat(run("sessions", "list", "--offset", "1").out())
                .contains("agent:main:a")
                .doesNotContain("agent:main:b", "--offset");
        assertThat(run("sessions", "export", "a").out().lines().map(JsonMapper.shared()::readTree))
                .extracting(line ->
                        line.path("type").asString() + " " + line.path("text").asString())
                .startsWith("message quokka\nlines", "reply re: quokka\nlines", "message /new")
                .hasSize(4);

        assertThat(run("sessions", "delete", "a"))
                .isEqualTo(new Result(0, "Deleted 2 messages and 2 replies from 1 session.\n", ""));

        assertThat(run("sessions", "export", "a").err()).contains("no session");
        assertThat(run("sessions", "delete", "a").status()).isOne();
        assertThat(run("sessions", "delete").status()).isEqualTo(2);
        try (Stream<Path> files = Files.walk(home.location())) {
            assertThat(files.filter(Files::isRegularFile).map(RecordCommandsTest::bytesOf))
                    .noneMatch(bytes -> bytes.contains("quokka"))
                    .anyMatch(bytes -> bytes.contains("wombat"));
        }
    }

    private static String bytesOf(Path file) {
        try {
            return Files.readString(file, ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
