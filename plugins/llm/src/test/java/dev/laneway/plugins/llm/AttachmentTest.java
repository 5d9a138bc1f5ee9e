package dev.laneway.plugins.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Picture;
import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.Service;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.ConversationState;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.testkit.FakeTurn;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Images and PDFs, against services that look at the bytes. */
class AttachmentTest extends EveryDialect {
    @BeforeEach
    void chooseTheStrictestService() {
        model.actAs(protocol == Protocol.ANTHROPIC ? Service.BEDROCK : Service.AZURE);
        rig.script(exchange -> exchange.think("plan").answer("Seen."));
    }

    @Test
    void anImageHasTheTypeOfItsBytesAndNotOfItsLabel() throws Exception {
        send("image/png", Picture.noise("jpeg", 8, 8, 1));

        assertThat(rig.lastRequest().images()).singleElement().asString().startsWith("data:image/jpeg;");
    }

    @Test
    void anImageThatIsTooWideIsScaledInProportion() throws Exception {
        send("image/png", Picture.noise("png", 9000, 90, 1));

        Picture sent = Picture.read(rig.lastRequest().images().getFirst()).orElseThrow();
        assertThat(sent.width()).isBetween(1000, 8000);
        assertThat(sent.height()).isBetween(sent.width() / 100 - 1, sent.width() / 100 + 1);
    }

    @Test
    @Tag("e2e")
    void anImageWithTooManyBytesIsMadeSmaller() throws Exception {
        send("image/png", Picture.noise("png", 1500, 1500, 1));

        assertThat(rig.lastRequest().images().stream().map(String::length))
                .singleElement()
                .matches(length -> length < 5 << 20);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100})
    void theModelIsToldOfAnImageThatIsNone(int bytes) throws Exception {
        send("image/png", new byte[bytes]);

        assertThat(rig.lastRequest().images()).isEmpty();
        assertThat(rig.lastRequest().freshInput()).contains("the-file");
    }

    @Test
    void anImageStaysForAFollowUpQuestionAndLaterTheModelMustAskForIt() throws Exception {
        send("image/png", Picture.png(1));
        rig.ask("Which colour?");
        assertThat(rig.lastRequest().images()).hasSize(1);

        for (int turn = 0; turn < 20; turn++) {
            assertThat(rig.ask("something else")).isEqualTo("Seen.");
        }

        assertThat(rig.lastRequest().images()).isEmpty();
        assertThat(rig.lastRequest().transcript().getFirst()).contains("look");

        String id = rig.lastRequest().transcript().getFirst().replaceFirst("(?s).*with the id (\\S+)\\.].*", "$1");
        rig.script(exchange -> exchange.callTool("view_image", "{\"id\":\"" + id + "\"}"), Rig.says("Seen."));
        rig.ask("Look again.");
        assertThat(rig.lastRequest().images()).containsExactly(Picture.url(Picture.png(1)));
    }

    @Test
    void theImagesOfOlderTurnsAreNotEvenRead() throws Exception {
        send("image/png", Picture.noise("png", 300, 300, 1));
        assertThat(charactersReadByATurn()).isGreaterThan(300 * 300);
        for (int turn = 0; turn < 20; turn++) {
            rig.ask("something else");
        }

        assertThat(charactersReadByATurn()).isLessThan(1000);
    }

    @Test
    void aPdfIsReadAsText() throws Exception {
        send("application/pdf", Pdfs.withText("The café opens at nine."));

        assertThat(rig.lastRequest().freshInput()).contains("the-file", "The café opens at nine.");
    }

    @Test
    @Tag("e2e")
    void aScanIsShownAsAnImageAndTheModelIsToldOfAPdfThatCannotBeRead() throws Exception {
        send("application/pdf", Pdfs.scan());
        assertThat(rig.lastRequest().images()).hasSize(1);

        for (byte[] pdf : List.of(Pdfs.encrypted(), Pdfs.broken(), new byte[0])) {
            send("application/pdf", pdf);
            assertThat(rig.lastRequest().freshInput()).contains("the-file", "cannot read it");
        }
    }

    /** The length of all the values that one more turn gets from the conversation's state. */
    private int charactersReadByATurn() throws Exception {
        AtomicInteger read = new AtomicInteger();
        FakeTurn turn = rig.turn("more").build();
        ConversationState counted = Intercepted.of(ConversationState.class, turn.state(), "get", result -> {
            ((Optional<?>) result)
                    .ifPresent(value -> read.addAndGet(value.toString().length()));
            return result;
        });
        turn.start(started ->
                        rig.runtime().run(Intercepted.of(Turn.class, turn, "state", state -> counted), turn.inbox()))
                .awaitAnswer();
        return read.get();
    }

    private void send(String mediaType, byte[] bytes) throws Exception {
        FakeTurn turn =
                rig.start(rig.turn().message(Rig.withFiles("look", Attachment.of("the-file", mediaType, bytes))));
        assertThat(turn.awaitAnswer()).endsWith("Seen.");
    }
}
