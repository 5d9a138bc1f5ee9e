package dev.laneway.plugins.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sends against two stand-ins for Slack's Web API that others wrote. Neither has Socket Mode. */
@Tag("e2e")
class StandInTest {
    private static final String MARKDOWN = "**Hello** <!channel> & 語 🙂";
    private static final String MRKDWN = "*Hello* &lt;!channel&gt; &amp; 語 🙂";

    @TempDir
    Path directory;

    private Process standIn;
    private WebApi api;
    private MessageWriter writer;

    @AfterEach
    void stop() {
        if (api != null) {
            api.close();
        }
        if (standIn != null) {
            standIn.destroyForcibly().onExit().join();
        }
    }

    @Test
    void emulateTakesPostsEditsButtonsReactionsAndFiles() throws Exception {
        int port;
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        run(
                "--input-type=module",
                "-e",
                "import { createEmulator } from 'emulate';" + " await createEmulator({ service: 'slack', port: " + port
                        + " }); console.log('ready');");
        connect("http://127.0.0.1:" + port + "/api", "test_token_admin");
        Route route = Route.of("slack", "C000000001");

        String ts = writer.send(OutboundMessage.builder(route, "preview", "key").build());
        writer.edit(
                ts,
                OutboundMessage.builder(route, MARKDOWN, "key")
                        .buttons(List.of(new Button("Yes", "/approve 1")))
                        .build());
        writer.mark(route, ts, Receipt.WAITING);
        writer.mark(route, ts, Receipt.STEERED);
        Route thread = new Route("slack", Route.DEFAULT_ACCOUNT, route.chat(), ts);
        writer.send(OutboundMessage.builder(thread, "a reply", "key").build());
        writer.upload(thread, "notes.txt", "naïve".getBytes(UTF_8), "key");

        List<Json> shown = replies(thread);
        assertThat(shown).hasSize(3);
        assertThat(shown.getFirst().text("text")).isEqualTo(MRKDWN);
        assertThat(shown.getFirst().list("blocks").getLast().first("elements").text("value"))
                .isEqualTo("/approve 1");
        assertThat(shown.getFirst().list("reactions"))
                .extracting(each -> each.text("name"))
                .containsExactly("+1");
        assertThat(shown.get(1).text("text")).isEqualTo("a reply");
        assertThat(shown.getLast().first("files").number("size")).isEqualTo(6);
        assertThatThrownBy(() -> writer.send(OutboundMessage.builder(Route.of("slack", "C0NONE"), "a", "key")
                        .build()))
                .hasMessageStartingWith("Slack refused: channel_not_found");
    }

    @Test
    void crablineTakesPostsAndReplies() throws Exception {
        Path ready = directory.resolve("ready.json");
        run(
                "node_modules/.bin/crabline",
                "--json",
                "serve",
                "slack",
                "--ready-file",
                ready.toString(),
                "--recorder",
                directory.resolve("record.jsonl").toString());
        SlackFixture.await(() -> Files.exists(ready));
        Json manifest = Json.parse(Files.readString(ready));
        connect(manifest.at("endpoints").text("apiRoot"), manifest.text("botToken"));
        String chat = api.call("conversations.open", Map.of("users", "U0000004711"))
                .at("channel")
                .text("id");

        String ts = writer.send(OutboundMessage.builder(Route.of("slack", chat), MARKDOWN, "key")
                .build());
        Route thread = new Route("slack", Route.DEFAULT_ACCOUNT, chat, ts);
        writer.send(OutboundMessage.builder(thread, "a reply", "key").build());

        assertThat(replies(thread)).extracting(message -> message.text("text")).containsExactly(MRKDWN, "a reply");
    }

    /** Returns once the stand-in has printed its first line. */
    private void run(String... arguments) throws IOException {
        Map<String, String> environment = System.getenv();
        String cache = environment.getOrDefault("XDG_CACHE_HOME", environment.get("HOME") + "/.cache") + "/laneway-ci";
        Path installed = Path.of(environment.getOrDefault("LANEWAY_CI_CACHE", cache), "stand-ins");
        assertThat(installed).as("Run .ci/install-stand-ins first").isDirectory();
        standIn = new ProcessBuilder(
                        Stream.concat(Stream.of("node"), Stream.of(arguments)).toList())
                .directory(installed.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        assertThat(standIn.inputReader().readLine()).isNotNull();
    }

    private void connect(String apiUrl, String token) throws Exception {
        assertThat(URI.create(apiUrl).getHost()).isEqualTo("127.0.0.1");
        SlackSettings settings = SlackSettings.from(SlackFixture.config(apiUrl, token, "xapp-1"));
        api = new WebApi(settings);
        writer = new MessageWriter(api);
        assertThat(api.logIn(settings.bot(), "auth.test").body().text("user_id"))
                .isNotEmpty();
    }

    private List<Json> replies(Route thread) throws Exception {
        return api.call("conversations.replies", Map.of("channel", thread.chat(), "ts", thread.thread()))
                .list("messages");
    }
}
