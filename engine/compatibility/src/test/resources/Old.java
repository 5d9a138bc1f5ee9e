package old;

import com.typesafe.config.Config;
import dev.laneway.sdk.*;
import dev.laneway.sdk.channel.*;
import dev.laneway.sdk.queue.*;
import dev.laneway.sdk.runtime.*;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.*;
import java.time.Duration;
import java.util.Map;

/** One extension of each kind that the release had. It is compiled against the release, never against today's SDK. */
public final class Old {
    /** Hands over one message twice, and writes what it sees into a file. */
    public static final class Channel implements ChannelAdapter {
        private final Path seen;

        @Inject
        Channel(@StateDirectory Path directory) {
            seen = directory.resolve("seen.txt");
        }

        @Override
        public void start(ChannelContext context) throws Exception {
            InboundMessage.Quote made = new InboundMessage.Quote("Lead", "at five");
            InboundMessage message = InboundMessage.direct("1", "chat", Sender.of("me"))
                    .quote(made.senderName(), made.text())
                    .text("make it six")
                    .build();
            if (message.quote().orElseThrow() instanceof InboundMessage.Quote(String name, String text)) {
                note(name + " said " + text + ", equal: " + made.equals(message.quote().orElseThrow()));
            }
            for (int i = 0; i < 2; i++) {
                note(switch (context.receive(message)) {
                    case Admission.Accepted() -> "accepted";
                    case Admission.Duplicate() -> "duplicate";
                    case Admission.Ignored(String reason) -> reason;
                    case Admission.TryLater(String reason) -> reason;
                });
            }
        }

        @Override
        public SendResult send(OutboundMessage message) throws IOException {
            note(message.text());
            return new SendResult.Sent(message.idempotencyKey());
        }

        @Override
        public void stop() {}

        private void note(String line) throws IOException {
            Files.writeString(seen, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
    }

    /** Has a subagent repeat the prompt. */
    public static final class Agent implements AgentRuntime {
        private static final String TASK = "Repeat: ";

        private final String prefix;

        @Inject
        Agent(@PluginConfig Config config) {
            prefix = config.getString("prefix");
        }

        @Override
        public RunResult run(Turn turn) throws InterruptedException {
            if (turn.prompt().startsWith(TASK)) {
                return RunResult.answer(turn.prompt().substring(TASK.length()));
            }
            return switch (turn.subagents().ask(TASK + turn.prompt())) {
                case RunResult.Answered(String text) -> RunResult.answer(prefix + text);
                case RunResult.Failed failed -> failed;
            };
        }
    }

    public static final class DropIncoming implements DropStrategy {
        @Override
        public DropVerdict choose(Overflow overflow) {
            return new DropVerdict.Drop(overflow.incoming());
        }
    }

    public static final class LongWindow implements DebounceDefaultsProvider {
        @Override
        public Map<String, Duration> channelDefaults() {
            return Map.of("slow", Duration.ofSeconds(7));
        }
    }
}
