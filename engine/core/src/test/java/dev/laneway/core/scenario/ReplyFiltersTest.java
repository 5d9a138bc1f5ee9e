package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.message.MessageState;
import dev.laneway.sdk.Caller;
import dev.laneway.sdk.filter.Filter;
import dev.laneway.sdk.filter.FilterResult;
import dev.laneway.sdk.filter.FilteredMessage;
import dev.laneway.sdk.filter.ReplyFilter;
import dev.laneway.sdk.runtime.RunResult;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** While a reply filter is listed, nothing that it has not passed is stored, published or sent. */
class ReplyFiltersTest extends RichScenario {
    private static final String SECRET = "4111x1111";

    private final List<Caller> callers = new CopyOnWriteArrayList<>();
    private volatile Filter onReply =
            reply -> FilterResult.pass(reply.withText(reply.text().replace(SECRET, "****")));

    private void begin(String streaming) {
        with(builder -> builder.filter("mask", new ReplyFilter() {
            @Override
            public FilterResult onMessage(FilteredMessage message) {
                return FilterResult.pass(message);
            }

            @Override
            public FilterResult onReply(FilteredMessage reply) throws Exception {
                callers.add(reply.caller());
                return onReply.onMessage(reply);
            }
        }));
        start("{ messages: { filters: ['mask'] }, channels: { chat: { streaming: '" + streaming + "' } } }");
        send("a");
    }

    private void assertNothingLeaked() {
        time.settle();
        assertThat(List.of(channel.tries, channel.edits, events, store.commits, laneway.sessions("", 10))
                        .toString())
                .doesNotContain(SECRET);
    }

    @ParameterizedTest
    @ValueSource(strings = {"off", "partial", "block"})
    void eachMessagePassesTheFilterAndNothingIsStreamed(String streaming) {
        begin(streaming);
        run().act(turn -> {
            turn.progress("Found " + SECRET);
            turn.reply().append("Card " + SECRET + ".\n\nMore.");
        });
        send("a steer");
        run().absorb();
        pass(5000);
        assertThat(replies()).isEmpty();
        assertNothingLeaked();

        run().act(turn -> turn.reply().send());
        run().end(RunResult.answer("Again " + SECRET));

        assertThat(replies()).containsExactly("Card ****.\n\nMore.", "Again ****");
        assertThat(status("a").answer()).isEqualTo("Card ****.\n\nMore.\n\nAgain ****");
        assertThat(callers).extracting(caller -> caller.sender().id()).containsExactly("user", "user");
        assertNothingLeaked();
    }

    @Test
    void theDraftOfAStoppedRunIsDropped() {
        begin("off");
        run().act(turn -> turn.reply().append(SECRET));
        send("/stop");

        assertThat(state("a")).isEqualTo(MessageState.CANCELLED);
        assertNothingLeaked();
    }

    @Test
    void aSubagentsResultIsFilteredBeforeItsParentsHistoryHasIt() {
        begin("off");
        run().act(turn -> turn.subagents().spawn("errand"));
        agent.of("a").answer();
        agent.of("errand").end(RunResult.answer("It is " + SECRET));
        pass(5000);

        assertThat(turns().getLast()).endsWith("It is ****");
        assertNothingLeaked();
    }

    @Test
    void aRefusalGivesANoticeAndKeepsNoFile() {
        onReply = reply -> FilterResult.refuse("it holds a card number.");
        begin("off");
        run().act(turn -> turn.reply().append(SECRET));
        sendFile("a.txt", "x");
        run().end(RunResult.done());

        assertThat(shown()).containsExactly("A reply was held back: it holds a card number.");
        assertThat(state("a")).isEqualTo(MessageState.ANSWERED);
        assertThat(filesInStore()).isEmpty();
        assertNothingLeaked();
    }

    @Test
    void aFilterThatBlocksRefusesItsReplyAndDelaysNoCommand() {
        onReply = reply -> {
            new CountDownLatch(1).await();
            return FilterResult.pass(reply);
        };
        begin("off");
        run().end(RunResult.answer(SECRET));
        assertThat(command("/status")).isNotEmpty();

        pass(Filter.TIME_LIMIT);

        assertThat(lastReply()).startsWith("A reply was held back");
        assertNothingLeaked();
    }

    @Test
    void aFilterMayReplaceAFile() {
        onReply = reply -> FilterResult.pass(reply.withAttachments(List.of(file(
                "b.txt", reply.attachments().getFirst().text().orElseThrow().replace(SECRET, "****")))));
        begin("off");
        sendFile("a.txt", "Card " + SECRET);

        assertThat(shown()).containsExactly("b.txt=Card ****");
        assertThat(filesInStore()).hasSize(1);
    }
}
