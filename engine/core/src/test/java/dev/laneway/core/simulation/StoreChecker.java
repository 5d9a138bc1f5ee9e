package dev.laneway.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multisets;
import dev.laneway.core.api.Load;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.scenario.FaultyStore;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.RunRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Holds what an engine says, in its events and its counts, against what it has stored. */
final class StoreChecker {
    private final FaultyStore store;

    StoreChecker(FaultyStore store) {
        this.store = store;
    }

    /** For a moment at which the engine is settled and its store works. */
    void checkCounts(Load load) {
        List<Entry> open = FaultyStore.openMessages(store.contents);
        assertThat(load.waitingMessages())
                .as("the waiting messages are counted")
                .isBetween(
                        open.stream()
                                .filter(entry -> entry.state() == MessageState.WAITING)
                                .count(),
                        (long) open.size());
        assertThat((long) load.busySessions())
                .as("the sessions that have work are counted")
                .isGreaterThanOrEqualTo(open.stream()
                        .map(entry -> entry.message().session())
                        .distinct()
                        .count());
    }

    /** An effect follows each commit that was stored, once, and no other. */
    void checkEvents(List<EngineEvent> events) {
        List<String> stored = new ArrayList<>();
        for (Change change : store.commits.stream().flatMap(List::stream).toList()) {
            switch (change) {
                case Change.AddMessage(Entry entry) -> outcomeOf(entry).ifPresent(stored::add);
                case Change.MoveMessage(Entry entry) -> outcomeOf(entry).ifPresent(stored::add);
                case Change.PutRun(RunRecord run) when run.live() -> stored.add("start of " + run.id());
                case Change.AddReply(StoredReply reply)
                when reply.kind() != Utterance.Kind.PARTIAL -> stored.add("reply " + reply.text());
                default -> {}
            }
        }
        List<String> told = new ArrayList<>();
        for (EngineEvent event : events) {
            switch (event) {
                case EngineEvent.MessageChanged(MessageStatus status) ->
                    outcomeOf(status.entry()).ifPresent(told::add);
                case EngineEvent.RunStarted run -> told.add("start of " + run.run());
                case EngineEvent.Replied(Utterance reply) -> told.add("reply " + reply.text());
                default -> {}
            }
        }
        assertThat(Multisets.difference(HashMultiset.create(told), HashMultiset.create(stored)))
                .as("told and not stored")
                .isEmpty();
        assertThat(Multisets.difference(HashMultiset.create(stored), HashMultiset.create(told)))
                .as("stored and not told")
                .isEmpty();
    }

    private static Optional<String> outcomeOf(Entry entry) {
        return Optional.of("#" + entry.number() + " " + entry.state().id())
                .filter(words -> entry.state().isOutcome());
    }
}
