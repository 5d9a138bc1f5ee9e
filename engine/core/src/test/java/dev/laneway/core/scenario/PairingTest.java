package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.api.PairingAdmin;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PairingTest extends Scenario {
    private String codeOf(String sender) {
        return laneway.pairing().pending().stream()
                .filter(request -> request.sender().id().equals(sender))
                .map(PairingAdmin.Request::code)
                .findAny()
                .orElseThrow(() -> new AssertionError(sender + " has no code"));
    }

    @Test
    void aColleagueGetsACodeHoweverManyStrangersHaveWrittenAndTheOldestCodesMakeRoom() {
        startClosed("{}");
        IntStream.range(0, 201).forEach(i -> {
            sendAs("stranger" + i, "hello");
            pass(1);
        });

        sendAs("colleague", "hello");

        assertThat(lastReply()).contains(codeOf("colleague"));
        assertThat(laneway.pairing().pending())
                .extracting(request -> request.sender().id())
                .hasSize(200)
                .doesNotContain("stranger0", "stranger1");
    }

    @Test
    void withPairingOffAStrangerHearsNothing() {
        startClosed("{ channels: { chat: { pairing: false } } }");

        sendAs("stranger", "hello");

        assertThat(replies()).isEmpty();
        assertThat(laneway.pairing().pending()).isEmpty();
    }

    @Test
    void aDeniedCodeLetsNobodyInAndItsOwnerGetsNoOtherUntilItWouldHaveExpired() {
        startClosed("{}");
        sendAs("stranger", "hello");
        String code = codeOf("stranger");

        assertThat(laneway.pairing().deny(code)).isPresent();
        assertThat(laneway.pairing().deny(code)).isEmpty();
        assertThat(laneway.pairing().approve(code)).isEmpty();
        sendAs("stranger", "again");
        assertThat(replies()).hasSize(1);

        pass(Duration.ofHours(1));
        sendAs("stranger", "later");
        assertThat(lastReply()).contains(codeOf("stranger"));
    }
}
