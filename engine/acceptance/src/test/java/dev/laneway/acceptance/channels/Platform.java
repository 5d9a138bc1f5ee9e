package dev.laneway.acceptance.channels;

import dev.laneway.acceptance.rig.Program;
import java.time.Instant;
import java.util.List;

/** A platform whose bot has one token for an HTTP API. */
interface Platform extends ChatPlatform {
    String apiUrl();

    String token();

    /** When each attempt to send arrived. */
    List<Instant> sendTimes();

    /** Shows the next messages, and breaks the connection instead of confirming them. */
    void loseConfirmations(int count);

    void rateLimitNextSend(int seconds);

    @Override
    default void addTo(Program program) {
        program.set(key("botToken"), token()).set(key("apiUrl"), apiUrl()).set(key("allowFrom"), List.of(user()));
    }
}
