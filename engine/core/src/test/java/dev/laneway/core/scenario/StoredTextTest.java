package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.DROPPED;
import static dev.laneway.core.message.MessageState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.message.MessageText;
import dev.laneway.core.scenario.FaultyStore.Failure;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.queue.DropVerdict;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A long text stays in the store while it waits, and whoever needs it gets all of it. */
class StoredTextTest extends Scenario {
    private static final String FIRST = "первый ".repeat(500) + "1";
    private static final String SECOND = "второй ".repeat(500) + "2";

    @Test
    void aWaitingTextIsNotInMemoryAndItsTurnGetsItWhole() {
        queue("mode: 'collect'");
        laneway.send("s", "a");
        laneway.send("s", FIRST);
        restart();
        laneway.send("s", SECOND);
        assertThat(laneway.session("s").orElseThrow().waiting())
                .hasSize(2)
                .allMatch(status -> status.message().content().body().inMemory().length() <= MessageText.SHORT);
        drain();
        assertThat(run()).hasToString(FIRST + "+" + SECOND);
    }

    @Test
    void aSteerIsHandedOverWhole() {
        start();
        send("a", FIRST);
        assertThat(run().absorb()).isEqualTo(FIRST);
    }

    @Test
    void aDropStrategyCanReadIt() {
        with(builder -> builder.dropStrategy(
                "twos",
                overflow -> new DropVerdict.Drop(overflow.waiting().stream()
                        .filter(message -> message.text().endsWith("2"))
                        .findFirst()
                        .orElseThrow())));
        queue("mode: 'followup', cap: 2, drop: 'twos'");
        send("a", FIRST, SECOND, "b");
        assertThat(states(FIRST, SECOND, "b")).containsExactly(WAITING, DROPPED, WAITING);
    }

    @Test
    void aSummaryAndAListingShowItsBeginning() {
        queue("mode: 'followup', cap: 1");
        send("a", FIRST, SECOND);
        restart();
        assertThat(command("/queue list") + String.join("", replies())).contains("второй второй");
        drain();
        assertThat(String.join("", turns())).contains("summary(первый первый", SECOND);
    }

    @Test
    void theLongCaptionsOfAnAlbumAreJoinedEvenAcrossAReload() {
        start();
        receive(direct("user", FIRST).album("x").attachment(Attachment.of("1.png", "image/png", new byte[1])));
        InboundMessage.Builder part =
                direct("user", SECOND).album("x").attachment(Attachment.of("2.png", "image/png", new byte[2]));
        store.failNext(Change.AmendMessage.class, Failure.REFUSED);
        assertThat(receive(part)).isInstanceOf(Admission.TryLater.class);
        assertThat(receive(part)).isInstanceOf(Admission.Accepted.class);
        pass(2000);
        assertThat(turns()).containsExactly(FIRST + "\n" + SECOND);
        assertThat(run().turn.messages().getFirst().attachments())
                .extracting(Attachment::name)
                .containsExactly("1.png", "2.png");
    }

    @Test
    void aRepeatIsComparedWithTheWholeText() {
        start();
        laneway.send("s", "a");
        laneway.send(Submission.to("s", FIRST).id("7").build());
        assertThat(Stream.of(FIRST, FIRST.replace('1', '9'))
                        .map(text ->
                                laneway.send(Submission.to("s", text).id("7").build())))
                .map(admitted -> ((Admitted.Duplicate) admitted).sameInput())
                .containsExactly(true, false);
    }
}
