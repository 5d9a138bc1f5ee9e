package dev.laneway.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.Reason;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.Store;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the engine relies on. The memory store passes it too, since the engine's own tests run on that one. */
abstract class StoreContract {
    Store store;

    abstract Store open();

    @BeforeEach
    void fill() {
        store = open();
        commit(Samples.everything());
    }

    void commit(List<Change> changes) {
        Epoch epoch = store.claim(0, "test");
        store.commit(epoch, epoch.lastCommit() + 1, changes);
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void everythingComesBackAsItWasAfterReopeningAndAfterARepeatedCommit() {
        commit(Samples.everything());
        store.close();
        store = open();
        assertThat(store.lookUp(Set.of("s"), Set.of()).sessions().get("s").open()).containsExactly(Samples.RUNNING, Samples.FOLDED);
        assertThat(store.openRuns()).containsExactly(new RunRecord("s", Samples.RUN, "c1", true, 2, 1, 7));
        assertThat(store.session("s")).contains(Samples.SESSION);
        assertThat(store.session("t").orElseThrow().override()).isEqualTo(QueueOverride.NONE);
        assertThat(store.repliesAbout("s", 1, "lead")).containsExactly(Samples.REPLY);
        assertThat(store.seen(Samples.AWKWARD)).hasValue(1);
        assertThat(store.value("space", "k")).contains(Samples.AWKWARD);
        assertThat(store.log("space", 1, 10)).containsExactly(Samples.AWKWARD);
    }

    @Test
    void anEndedMessageIsNoLongerOpenAndStaysInTheHistory() {
        Entry answered = Samples.RUNNING.with(Samples.RUNNING.standing().ended(MessageState.ANSWERED, Reason.Code.ANSWERED.because("done")));
        Message grown = Samples.FOLDED.message().with(Content.of("more"));
        commit(List.of(
                new Change.MoveMessage(answered),
                new Change.AmendMessage(Samples.FOLDED.message(), grown),
                new Change.RemoveRun("s"),
                new Change.RemoveFile("f1")));
        assertThat(store.lookUp(Set.of("s"), Set.of()).sessions().get("s").open()).extracting(Entry::message).containsExactly(grown);
        assertThat(store.message(1)).contains(answered);
        assertThat(store.openRuns()).isEmpty();
        assertThat(store.openFile("f1")).isEmpty();
        assertThat(store.history("s", 1, 10, 1000))
                .extracting(HistoryItem::number)
                .containsExactly(1L, 2L, 3L);
        assertThat(store.history("s", 1, 2, 1000))
                .extracting(HistoryItem::number)
                .containsExactly(2L, 3L);
        assertThat(store.history("s", 3, 10, 1000)).containsExactly(new HistoryItem.Said(Samples.REPLY));
    }

    @Test
    void theHistoryEndsWithTheItemThatSpendsTheBudget() {
        int newest = Samples.REPLY.text().length();
        assertThat(store.history("s", 1, 10, newest))
                .extracting(HistoryItem::number)
                .containsExactly(3L);
        assertThat(store.history("s", 1, 10, newest + 1))
                .extracting(HistoryItem::number)
                .containsExactly(1L, 2L, 3L);
    }

    @Test
    void sessionsAreListedNewestFirstByALiteralPrefix() {
        assertThat(store.sessions("", 10)).extracting(SessionRecord::key).containsExactly("t", "s");
        assertThat(store.sessions("s", 10)).extracting(SessionRecord::key).containsExactly("s");
        assertThat(store.sessions("%", 10)).isEmpty();
        commit(List.of(new Change.RemoveSession("s")));
        assertThat(store.sessions("", 10)).hasSize(1);
        assertThat(store.history("s", 0, 10, 1000)).isEmpty();
    }

    @Test
    void oldIdsAreForgottenAGroupAtATime() {
        commit(
                List.of(new Change.MarkSeen("b", 2, 6), new Change.MarkSeen("c", 3, 99), new Change.ForgetSeen(50, 1)));
        assertThat(store.oldestSeen()).hasValue(6);
        commit(List.of(new Change.ForgetSeen(50, 10)));
        assertThat(store.oldestSeen()).hasValue(99);
    }

    @Test
    void aSpaceIsAnOrderedMapWithALog() {
        commit(List.of(
                new Change.PutValue("space", "k2", "old"),
                new Change.PutValue("space", "k2", "new"),
                new Change.PutValue("space", "l", "last"),
                new Change.PutValue("other", "k", "kept"),
                new Change.RemoveValue("space", "k"),
                new Change.AppendLog("space", 1, "b"),
                new Change.AppendLog("space", 2, "c")));
        assertThat(store.values("space", "k", 10)).containsExactly(Map.entry("k2", "new"));
        assertThat(store.lastValues("space", 10)).containsExactly("last", "new");
        assertThat(store.logSize("space")).isEqualTo(3);
        assertThat(store.log("space", 2, 1)).containsExactly("b");
        commit(List.of(new Change.RemoveSpaces("spa")));
        assertThat(store.values("space", "", 10)).isEmpty();
        assertThat(store.logSize("space")).isZero();
        assertThat(store.value("other", "k")).contains("kept");
    }
}
