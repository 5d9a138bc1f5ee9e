package dev.laneway.plugins.imessage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.jsonrpc.fake.Answer;
import dev.laneway.jsonrpc.fake.Call;
import dev.laneway.plugins.imessage.fake.FakeImsg;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.testkit.Fault;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class PollingTest extends ImessageFixture {
    @Test
    void aFirstStartRunsNoHistoryAndDoesNotReadItAll() throws Exception {
        IntStream.range(0, 5000).forEach(number -> imsg.receive(USER, "history"));
        context.start(channel);
        assertThat(imsg.calls("messages.after"))
                .filteredOn(call -> call.text("limit").equals("1"))
                .hasSizeLessThan(50);
        imsg.receive(USER, "new");

        assertThat(offered()).containsExactly("new");
    }

    @Test
    void whatCameDuringAStopRunsAlsoIfItFillsPages() throws Exception {
        context.start(channel);
        context.stop(channel);
        List<String> texts = IntStream.range(0, 250).mapToObj(Integer::toString).toList();
        texts.forEach(text -> imsg.receive(USER, text));
        context.start(channel);

        assertThat(offered()).isEqualTo(texts);
    }

    @Test
    void theirOkRunsAfterOurOk() throws Exception {
        context.start(channel);
        channel.send(message(CHAT, "ok").build());
        String theirs = imsg.receive(USER, "ok");

        assertThat(offered()).containsExactly("ok");
        assertThat(context.accepted().getFirst().id()).isEqualTo(theirs);
    }

    @Test
    void aChatWithOneselfNeverAnswersItself() throws Exception {
        context.start(channel);
        channel.send(message(FakeImsg.chatWith(FakeImsg.OWN_ADDRESS), "echo").build());

        assertThat(offered()).isEmpty();
    }

    @Test
    void aRestoredDatabaseIsNoticedAndOnlyItsNewMessagesRun() throws Exception {
        IntStream.range(0, 5).forEach(number -> imsg.receive(USER, "history"));
        imsg.continueAfterRow(8999);
        context.start(channel);
        imsg.receive(USER, "row 9000");
        context.awaitAccepted(1);
        assertThat(offered()).hasSize(1);

        imsg.continueAfterRow(5);
        imsg.receive(USER, "row 6");

        context.awaitAccepted(2);
        assertThat(offered()).containsExactly("row 9000", "row 6");
    }

    @Test
    void aRestoredDatabaseThatHasGrownPastTheCursorLosesNothing() throws Exception {
        context.start(channel);
        imsg.receive(USER, "a");
        imsg.receive(USER, "b");
        assertThat(offered()).hasSize(2);
        context.stop(channel);

        imsg.continueAfterRow(1);
        Stream.of("c", "d", "e").forEach(text -> imsg.receive(USER, text));
        context.start(channel);

        assertThat(context.awaitAccepted(5)).map(InboundMessage::text).containsExactly("a", "b", "c", "d", "e");
    }

    @Test
    void deletingTheLastMessageRepeatsNothing() throws Exception {
        context.start(channel);
        imsg.receive(USER, "a");
        String last = imsg.receive(USER, "b");
        assertThat(offered()).hasSize(2);

        imsg.delete(last);
        imsg.receive(USER, "c");

        assertThat(offered()).containsExactly("a", "b", "c");
    }

    @Test
    void syncedHistoryDoesNotRun() throws Exception {
        context.start(channel);
        Instant lastYear = Instant.now().minus(Duration.ofDays(365));
        imsg.receive(USER, "old", Map.of("created_at", lastYear.toString()));
        imsg.receive(USER, "new");

        assertThat(offered()).containsExactly("new");
    }

    @Test
    void aMessageMayBeADayOlderThanTheNewestAndADateInTheFutureHidesNone() {
        Instant now = Instant.parse("2027-03-10T00:00:00Z");
        Cursor cursor = Cursor.behind(Optional.empty(), now.minus(Duration.ofDays(30)));
        assertThat(cursor.isNewFromOthers(sent("2027-03-01T00:00:00Z"))).isTrue();

        cursor.pass(sent("2099-01-01T00:00:00Z"), now);

        assertThat(cursor.isNewFromOthers(sent("2027-03-09T01:00:00Z"))).isTrue();
        assertThat(cursor.isNewFromOthers(sent("2027-03-08T23:00:00Z"))).isFalse();
    }

    @Test
    void aRowIsTakenOnlyOnceItHasSettled() throws Exception {
        context.start(channel);
        context.stop(channel);
        String guid = imsg.receive(USER, "half", Map.of("chat_guid", ""));
        Fault<Call, Answer> firstLook = imsg.on("messages.after").holdAnswer();
        context.start(channel);
        firstLook.awaitHit();
        imsg.change(guid, Map.of("chat_guid", CHAT, "text", "whole"));
        firstLook.release();

        assertThat(offered()).containsExactly("whole");
    }

    @Test
    void aDatabaseThatIsAwayDegradesTheChannelUntilItIsBack() throws Exception {
        context.start(channel);
        imsg.setDatabaseReady(false);
        assertThat(context.awaitHealth(Health.Degraded.class).detail()).contains("Database unavailable");
        imsg.receive(USER, "meanwhile");
        imsg.setDatabaseReady(true);

        context.awaitHealth(Health.Healthy.class);
        assertThat(offered()).containsExactly("meanwhile");
    }

    @Test
    void aDeadChildIsReported() throws Exception {
        context.start(channel);
        imsg.connections().getFirst().exit();

        assertThat(context.awaitHealth(Health.Disconnected.class).detail()).contains("imsg is gone");
    }

    private static Row sent(String time) {
        return new Row(JsonMapper.shared().valueToTree(Map.of("sender", "a@example.org", "created_at", time)));
    }
}
