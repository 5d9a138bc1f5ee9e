package dev.laneway.gateway.server;

import com.typesafe.config.Config;
import dev.laneway.core.config.Section;
import dev.laneway.sdk.SetupException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps the demo agent from answering people when nobody chose it. It answers by default so that a newcomer can try a
 * bot alone, by pairing or as its admin; a file that lets others in has lost its model by accident.
 */
final class ImpliedDemo {
    private static final List<String> CHAT_PLATFORMS =
            List.of("telegram", "discord", "slack", "whatsapp", "signal", "imessage");

    private ImpliedDemo() {}

    /** @throws SetupException if the demo would answer such people */
    static void check(Config written) {
        fault(written).ifPresent(fault -> {
            throw new SetupException(fault);
        });
    }

    /** @param written a configuration with no defaults */
    static Optional<String> fault(Config written) {
        try {
            return exposed(Section.root(written))
                    .map(platform -> Section.root(written)
                            .section("channels")
                            .invalid(
                                    platform,
                                    "lets people in, but no model is configured, so the demo agent would answer them."
                                            + " Set runtimes.llm, or agents.defaults.runtime: \"demo\" if you want that.")
                            .getMessage());
        } catch (SetupException wrongType) {
            // The engine refuses the file for that, in its own words.
            return Optional.empty();
        }
    }

    private static Optional<String> exposed(Section root) {
        Section agents = root.section("agents");
        if (!root.section("runtimes").keys().isEmpty()
                || agents.section("defaults").has("runtime")
                || agents.section("entries").section("main").has("runtime")) {
            return Optional.empty();
        }
        return CHAT_PLATFORMS.stream()
                .filter(platform -> letsIn(root.section("channels").section(platform)))
                .findFirst();
    }

    private static boolean letsIn(Section channel) {
        Section accounts = channel.section("accounts");
        return Stream.concat(Stream.of(channel), accounts.keys().stream().map(accounts::section))
                .filter(bot -> !channel.has("runtime") && !bot.has("runtime"))
                .anyMatch(bot -> !bot.texts("allowFrom").isEmpty()
                        || !bot.section("groups").keys().isEmpty());
    }
}
