package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.message.Limits;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Edits and deletions count only while no agent has been offered the message. */
class MessageEditsTest extends Scenario {
    private static InboundMessage.Builder message(String id, String text) {
        return InboundMessage.direct(id, "user", Sender.of("user")).text(text);
    }

    private static Attachment photo(String name) {
        return Attachment.of(name, "image/png", new byte[3]);
    }

    private Admission handle(ChannelEvent event) throws InterruptedException {
        Admission admission = channel.context.handle(event);
        time.settle();
        return admission;
    }

    private Admission edit(InboundMessage.Builder message) throws InterruptedException {
        return handle(new ChannelEvent.Edited(message.build()));
    }

    private Admission delete(String id) throws InterruptedException {
        return handle(new ChannelEvent.Deleted(Route.DEFAULT_ACCOUNT, "user", id));
    }

    private void startBusy() {
        queue("mode: 'followup'");
        send("first");
    }

    private TurnMessage next() {
        run().answer();
        pass(2000);
        return run().turn.messages().getFirst();
    }

    @Test
    void anEditReplacesOnlyTheSendersWordsAndOutlastsACrash() throws InterruptedException {
        startBusy();
        receive(message("x", "at 5")
                .quote("Ana", "when?")
                .attachment(photo("a.png"))
                .unsupported("stickers"));
        assertThat(edit(message("x", "long ".repeat(1000)))).isEqualTo(new Admission.Accepted());
        crash();
        edit(message("x", "at 6"));
        crash();
        TurnMessage edited = next();
        assertThat(edited.text())
                .isEqualTo("> Ana: when?\n\nat 6\n\n[Left out of this message, so you cannot see it: stickers]");
        assertThat(edited.attachments()).extracting(Attachment::name).containsExactly("a.png");
    }

    @Test
    void anEditIsNeverACommand() throws InterruptedException {
        startBusy();
        receive(message("x", "one"));
        receive(message("y", "/followup at 5"));
        edit(message("x", "/new"));
        edit(message("y", "/steer at 6"));
        assertThat(run().absorb()).isEmpty();
        drain();
        assertThat(turns()).containsExactly("first", "/new", "at 6");
    }

    @Test
    void whatIsUnknownRunningOrAnothersStaysAsItIs() throws InterruptedException {
        queue("mode: 'followup'");
        sendInGroup("ana", "first");
        sendInGroup("ana", "second");
        int commits = store.commits.size();
        assertThat(List.of(
                        edit(InboundMessage.group("m1", "room", Sender.of("ana"), true)
                                .text("changed")),
                        edit(InboundMessage.group("m2", "room", Sender.of("admin"), true)
                                .text("changed")),
                        edit(InboundMessage.group("m9", "room", Sender.of("ana"), true)
                                .text("changed")),
                        handle(new ChannelEvent.Deleted(Route.DEFAULT_ACCOUNT, "room", "m1")),
                        delete("m2")))
                .hasOnlyElementsOfType(Admission.Ignored.class);
        assertThat(store.commits).hasSize(commits);
        edit(InboundMessage.group("m2", "room", Sender.of("ana"), false).text("without the mention"));
        drain();
        assertThat(turns()).containsExactly("first", "without the mention");
    }

    @Test
    void aSteerCanChangeUntilItIsOffered() throws InterruptedException {
        start();
        send("first");
        receive(message("x", "at 5"));
        edit(message("x", "at 6"));
        assertThat(run().take()).isEqualTo("at 6");
        assertThat(edit(message("x", "at 7"))).isInstanceOf(Admission.Ignored.class);
        assertThat(delete("x")).isInstanceOf(Admission.Ignored.class);
        run().decline();
        drain();
        assertThat(turns()).containsExactly("first", "at 6");
    }

    @Test
    void aSummarysLineCanBeEditedAndDeleted() throws InterruptedException {
        queue("mode: 'followup', cap: 1");
        send("first", "at 5", "oops", "last");
        edit(message("m2", "at 6"));
        delete("m3");
        drain();
        assertThat(turns()).containsExactly("first", "summary(at 6)", "last");
    }

    @Test
    void aDeletionCancelsAWaitingMessageOnceAndSaysNothing() throws InterruptedException {
        startBusy();
        receive(message("x", "oops"));
        assertThat(delete("x")).isEqualTo(new Admission.Accepted());
        assertThat(delete("x")).isInstanceOf(Admission.Ignored.class);
        assertThat(state("oops")).isEqualTo(MessageState.CANCELLED);
        drain();
        assertThat(replies()).containsExactly("re: first");
    }

    @Test
    void onlyTheNamedPartOfAnAlbumChanges() throws InterruptedException {
        startBusy();
        List<String> captions = List.of("", "two", "", "four");
        for (int part = 0; part < captions.size(); part++) {
            receive(message("p" + part, captions.get(part)).album("a").attachment(photo(part + ".png")));
        }
        edit(message("p0", "one").album("a"));
        edit(message("p2", "three").album("a"));
        crash();
        delete("p1");
        assertThat(edit(message("p1", "back").album("a"))).isInstanceOf(Admission.Ignored.class);
        edit(message("p3", "/steer 4").album("a"));
        assertThat(store.commits.stream().flatMap(List::stream))
                .filteredOn(Change.RemoveFile.class::isInstance)
                .hasSize(1);
        TurnMessage album = next();
        assertThat(album.text())
                .isEqualToIgnoringWhitespace("one three /steer 4")
                .startsWith("one\n")
                .contains("\nthree\n");
        assertThat(album.attachments()).extracting(Attachment::name).containsExactly("0.png", "2.png", "3.png");
    }

    @Test
    void anAlbumIsCancelledWithItsLastPart() throws InterruptedException {
        startBusy();
        receive(message("p0", "one").album("a"));
        receive(message("p1", "two").album("a"));
        delete("p0");
        delete("p1");
        drain();
        assertThat(turns()).containsExactly("first");
    }

    @Test
    void anEditIsHeldToTheLimitsAndCountsTowardsTheBacklog() throws InterruptedException {
        limitBacklog(100, 1000, 100);
        startBusy();
        receive(message("x", "short"));
        edit(message("x", "x".repeat(Limits.TEXT_BYTES + 1)));
        assertThat(lastReply()).contains("edit was not taken", "1 MiB");
        edit(message("x", " "));
        assertThat(lastReply()).contains("edit was not taken: it is empty.");
        edit(message("x", "x".repeat(200)));
        assertThat(lastReply()).contains("Your share of the queue is full");

        edit(message("x", "x".repeat(80)));
        assertThat(receive(message("y", "y".repeat(30)))).isInstanceOf(Admission.TryLater.class);
        edit(message("x", "short again"));
        assertThat(receive(message("y", "y".repeat(30)))).isEqualTo(new Admission.Accepted());
    }

    @Test
    void anEditThatCannotBeStoredIsToComeAgain() throws InterruptedException {
        startBusy();
        receive(message("x", "at 5"));
        store.fill();
        assertThat(edit(message("x", "at 6"))).isInstanceOf(Admission.TryLater.class);
        store.mend();
        pass(2000);
        assertThat(edit(message("x", "at 6"))).isEqualTo(new Admission.Accepted());
        assertThat(next().text()).isEqualTo("at 6");
    }
}
