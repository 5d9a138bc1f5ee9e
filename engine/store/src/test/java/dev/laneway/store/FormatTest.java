package dev.laneway.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.Laneway;
import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.TurnMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Opens a dump of a store in each format that there has been. A dump never changes: if this fails, the change needs a
 * migration.
 */
class FormatTest implements ChannelAdapter {
    private static final String SESSION = "agent:main:chat:default:direct:member";
    private static final String ATTACHMENT = "5f98176b-3ed0-4fcd-9ff5-5a014c5101b1";
    private static final String CONFIG = """
            { channels: { chat: {} }, messages: { queue: { debounceMs: 0 } },
              agents: { defaults: { heartbeat: { every: '2h', prompt: 'beat', deliverTo: 'chat:member' } } },
              cron: { jobs: [{ id: 'job', every: '1d', prompt: 'cron' }] } }""";

    private final VirtualTime time = new VirtualTime(Instant.parse("2030-01-01T01:00:00Z"));
    private final List<String> sent = new CopyOnWriteArrayList<>();
    private final Map<String, Turn> turns = new ConcurrentHashMap<>();
    private volatile ChannelContext context;

    @TempDir
    Path directory;

    static IntStream formats() {
        return IntStream.rangeClosed(1, Migrations.VERSION);
    }

    @ParameterizedTest
    @MethodSource("formats")
    void everythingInItIsStillThereAndGoesOn(int format) throws Exception {
        Path file = Stores.restore("format-" + format, directory);
        if (format >= 2) {
            Files.write(Files.createDirectory(Stores.filesOf(file)).resolve(ATTACHMENT), new byte[] {7});
        }
        try (Laneway laneway = Laneway.builder()
                .config(CONFIG)
                .store(() -> SqliteStore.open(file))
                .virtualTime(time)
                .channel("chat", this)
                .runtime(this::describe)
                .open()) {
            assertThat(laneway.pairing().members())
                    .extracting(member -> member.sender().id())
                    .containsExactly("member");
            assertThat(laneway.outbox().list(10))
                    .extracting(item -> item.text() + " " + item.undelivered())
                    .containsExactly("deferred false", "refused true");
            assertThat(laneway.tasks().list(10))
                    .extracting(task -> task.name() + " " + task.state().id())
                    .containsExactly("child waiting", "job succeeded");
            assertThat(laneway.cron().list().getFirst().next()).isEqualTo("2030-01-02T00:00:00Z");
            assertThat(laneway.settings("chat", SESSION).cap().value()).isOne();
            assertThat(laneway.history(SESSION, 100)).hasSize(9);

            laneway.start();
            time.advance(Duration.ofHours(2));
            assertThat(context.state().get("cursor")).contains("7");
            assertThat(context.receive(InboundMessage.direct("cut", "member", Sender.of("member"))
                            .text("cut")
                            .build()))
                    .isInstanceOf(Admission.Duplicate.class);
            assertThat(sent).startsWith("deferred");
            assertThat(String.join("\n", sent))
                    .contains("cut [7] kept [entry]", "member: folded", "waiting", "has finished");
            assertThat(turns.get("beat").conversationId())
                    .isEqualTo(turns.get("cut").conversationId());
            assertThat(laneway.load().busySessions()).isZero();
        }
    }

    private RunResult describe(Turn turn) throws IOException {
        TurnMessage first = turn.messages().getFirst();
        turns.put(first.text(), turn);
        if (first.attachments().isEmpty()) {
            return RunResult.answer(turn.prompt());
        }
        List<String> log = new ArrayList<>();
        turn.state().newestFirst().forEach(log::add);
        return RunResult.answer(String.join(
                " ",
                first.text(),
                Arrays.toString(first.attachments().getFirst().bytes()),
                turn.state().get("key").orElse(""),
                log.toString()));
    }

    @Override
    public void start(ChannelContext started) {
        context = started;
    }

    @Override
    public SendResult send(OutboundMessage message) {
        sent.add(message.text());
        return new SendResult.Sent("");
    }

    @Override
    public void stop() {}
}
