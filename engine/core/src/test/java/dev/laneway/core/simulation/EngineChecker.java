package dev.laneway.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.runtime.TurnMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** Holds a whole engine to its promises, by what its senders, its platform and its agent saw and by what it stored. */
final class EngineChecker {

    /** How often an engine has ended, or lost its store, without a clean stop. */
    int crashes;

    private final Set<String> acknowledged = new HashSet<>();
    private final Map<String, Integer> limits;
    private final Map<RunId, String> laneOfRun = new HashMap<>();

    private final List<Failed> failures = new CopyOnWriteArrayList<>();
    private final int shards;
    private final Duration retryFor;

    EngineChecker(Map<String, Integer> limits, int shards, Duration retryFor) {
        this.limits = limits;
        this.shards = shards;
        this.retryFor = retryFor;
    }

    void answered(String id, Admission admission, boolean isStored, boolean hadFault) {
        if (admission instanceof Admission.TryLater(String reason)) {
            assertThat(hadFault)
                    .as("%s is put off only for a fault: %s", id, reason)
                    .isTrue();
            if (isStored && acknowledged.add(id)) {
                assertThat(reason)
                        .as("%s is stored, so its sender must not be told otherwise", id)
                        .contains("may not have been");
            }
        } else {
            assertThat(isStored)
                    .as("%s is acknowledged only once it is stored", id)
                    .isTrue();
            assertThat(admission)
                    .as(id)
                    .isInstanceOf(acknowledged.add(id) ? Admission.Accepted.class : Admission.Duplicate.class);
        }
    }

    void processEnded() {
        laneOfRun.clear();
    }

    /**
     * Takes the events since the engine was last settled. Only those of one shard are in the order of the lanes.
     *
     * @param steppedAside the numbers of the runs that are not counted, since no event tells when they have their lane
     */
    void checkLanes(List<EngineEvent> events, Set<Long> steppedAside) {
        for (EngineEvent event : events) {
            if (event instanceof EngineEvent.RunStarted run) {
                laneOfRun.put(run.run(), run.lane());
                assertThat(run.lane().equals(LaneNames.MAIN))
                        .as("tasks, and they alone, keep out of main: %s", run)
                        .isNotEqualTo(run.session().contains(":task:"));
                if (shards == 1) {
                    checkLimits(steppedAside);
                }
            } else if (event instanceof EngineEvent.RunEnded end) {
                laneOfRun.remove(end.run());
            } else if (event instanceof EngineEvent.RunDeferred deferred) {
                laneOfRun.remove(deferred.run());
            }
        }
        checkLimits(steppedAside);
    }

    private void checkLimits(Set<Long> steppedAside) {
        laneOfRun.keySet().removeIf(run -> steppedAside.contains(run.number()));
        limits.forEach((lane, limit) -> assertThat(Collections.frequency(laneOfRun.values(), lane))
                .as("runs in the lane %s", lane)
                .isLessThanOrEqualTo(limit));
    }

    /** A steer or a summary's line fails with older messages, so its own wait says nothing. */
    void noteFailure(MessageStatus status, long wallClock) {
        if (status.state() == MessageState.FAILED
                && status.entry().via() != Via.STEER
                && status.entry().via() != Via.SUMMARY) {
            failures.add(new Failed(status.message(), status.progress().why(), wallClock));
        }
    }

    /** @param badJobs how many jobs were made to throw, or to write what the store rejects */
    void checkFailures(int badJobs) {
        for (Failed failed : failures) {
            boolean hasCause = switch (failed.why.code()) {
                case UNAVAILABLE ->
                    failed.message.origin().isHeartbeat()
                            || failed.at - failed.message.admittedAt() >= retryFor.toMillis();
                case CRASHED -> crashes >= 3;
                case ENGINE_FAULT -> badJobs > 0;
                default -> true;
            };
            assertThat(hasCause)
                    .as("a message fails only for a cause: %s", failed)
                    .isTrue();
        }
    }

    /** Each acknowledged message was stored once and ended once, and no other was stored. */
    void checkMessages(List<Change> writes, RandomAgent agent) {
        List<String> stored = new ArrayList<>();
        Map<Long, Entry> latest = new HashMap<>();
        Set<String> answered = new HashSet<>();
        Set<String> repliedTo = new HashSet<>();
        for (Change change : writes) {
            if (change instanceof Change.AddMessage(Entry entry)) {
                assertThat(latest.put(entry.number(), entry))
                        .as("a number is used once")
                        .isNull();
                if (entry.message().origin().role() == TurnMessage.Role.USER) {
                    stored.add(entry.message().id());
                }
            } else if (change instanceof Change.MoveMessage(Entry entry)) {
                assertThat(latest.put(entry.number(), entry).state().isOutcome())
                        .as("%s had its outcome already", entry)
                        .isFalse();
            } else if (change instanceof Change.AddReply(StoredReply reply)) {
                repliedTo.add(reply.aboutId());
                if (reply.kind() == Utterance.Kind.ANSWER) {
                    answered.addAll(agent.answers.get(reply.text()).asked());
                }
            }
        }
        assertThat(stored).containsExactlyInAnyOrderElementsOf(acknowledged);
        for (Entry entry : latest.values()) {
            if (entry.message().origin().role() == TurnMessage.Role.USER) {
                assertThat(entry.state().isOutcome()).as("%s has ended", entry).isTrue();
                if (entry.via() == Via.COMMAND) {
                    assertThat(repliedTo).contains(entry.message().id());
                } else if (entry.state() == MessageState.ANSWERED) {
                    assertThat(answered)
                            .as("answered means that the reply is stored")
                            .contains(
                                    RandomAgent.nameIn(entry.message().content().excerpt(40)));
                }
            }
        }
    }

    /** Each stored answer for a chat is shown there in order, once, with at most one marked repeat, or stays listed. */
    void checkDelivery(
            List<EngineEvent.Replied> replies, List<OutboundMessage> posted, List<OutboxItem> left, RandomAgent agent) {
        List<String> givenUp = left.stream()
                .filter(OutboxItem::undelivered)
                .map(OutboxItem::text)
                .toList();
        Map<String, String> sessionOfAnswer = new HashMap<>();
        Map<Source, List<String>> due = new HashMap<>();
        for (EngineEvent.Replied replied : replies) {
            Utterance reply = replied.utterance();
            if (reply.kind() == Utterance.Kind.ANSWER
                    && reply.about().origin().viaOutbox()
                    && !givenUp.contains(reply.text())) {
                Source source = new Source(
                        agent.answers.get(reply.text()).chat(),
                        shards == 1 ? "" : reply.about().session());
                sessionOfAnswer.put(reply.text(), source.session);
                due.computeIfAbsent(source, first -> new ArrayList<>()).add(reply.text());
            }
        }
        Set<String> copies = new HashSet<>();
        Map<Source, List<String>> shown = new HashMap<>();
        for (OutboundMessage message : posted) {
            String text = message.text().replace(SimulatedPlatform.MARK, "");
            if (agent.answers.containsKey(text)) {
                assertThat(copies.add(message.text()))
                        .as("%s is posted once", message)
                        .isTrue();
                Source source = new Source(message.route().chat(), sessionOfAnswer.get(text));
                List<String> chat = shown.computeIfAbsent(source, first -> new ArrayList<>());
                if (!chat.contains(text) && !givenUp.contains(text)) {
                    chat.add(text);
                }
            }
        }
        shown.values().removeIf(List::isEmpty);
        assertThat(shown).as("what each chat shows").isEqualTo(due);
    }

    /** What keeps its order. The commits of two shards have none, so with several that is each session by itself. */
    private record Source(String chat, String session) {}

    private record Failed(Message message, Reason why, long at) {}
}
