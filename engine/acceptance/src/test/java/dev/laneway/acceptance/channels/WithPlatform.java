package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.WithProgram;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A gateway with one channel, which must never break the platform's rules or show its token. */
abstract class WithPlatform<P extends ChatPlatform> extends WithProgram {
    final P platform;
    Client admin;

    WithPlatform(P platform) {
        this.platform = platform;
    }

    @BeforeEach
    void addChannel() {
        platform.addTo(program);
    }

    @AfterEach
    void checkManners() throws IOException {
        platform.close();
        assertThat(platform.refusals()).isEmpty();
        assertThat(program.output()).doesNotContain(platform.secret());
    }

    void serve() throws IOException {
        program.serve();
        admin = program.connect();
        platform.gatewayStarted(program);
        platform.awaitBot();
    }

    void killAndRestart() throws IOException {
        program.gateway().kill();
        program.serve();
        admin = program.connect();
        platform.gatewayStarted(program);
    }

    void awaitTexts(String... texts) {
        eventually(() -> assertThat(platform.texts()).containsExactly(texts));
    }

    /** Waits for these texts, and then until no more can come. */
    void awaitFinalTexts(String... texts) {
        awaitTexts(texts);
        admin.awaitIdle();
        assertThat(platform.texts()).containsExactly(texts);
    }

    /** Says something, and waits until the gateway has admitted it. */
    void sayAndAwaitAdmission(String text) {
        long before = admissions();
        platform.say(text);
        eventually(() -> assertThat(admissions()).isGreaterThan(before));
    }

    private long admissions() {
        return admin.events("message.state").stream()
                .filter(state -> state.has("text"))
                .count();
    }
}
