package dev.laneway.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.lane.LaneNames;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds a whole engine to its promises, by what its senders, its platform and its agent saw and by what it stored. */
final class EngineChecker {
    private static final String REPEAT_MARK = "(possible repeat)\n";

    private final Set<String> acknowledged = new HashSet<>();
    private final Map<String, Integer> limits;
    private final Map<RunId, String> laneOfRun = new HashMap<>();

    EngineChecker(Map<String, Integer> limits) {
        this.limits = limits;
    }

    void answered(String id, Admission admission, boolean storeWorks) {
        if (admission instanceof Admission.TryLater) {
            assertThat(storeWorks)
                    .as("%s is put off only while the store fails", id)
                    .isFalse();
        } else if (acknowledged.add(id)) {
            assertThat(storeWorks)
                    .as("%s is acknowledged only if it could be stored", id)
                    .isTrue();
            assertThat(admission).isInstanceOf(Admission.Accepted.class);
        } else {
            assertThat(admission).as("%s was seen before", id).isInstanceOf(Admission.Duplicate.class);
        }
    }

    /** Takes the events of one process, in order. */
    void checkLanes(List<EngineEvent> events) {
        laneOfRun.clear();
        for (EngineEvent event : events) {
            if (event instanceof EngineEvent.RunStarted run) {
                laneOfRun.put(run.run(), run.lane());
                assertThat(Collections.frequency(laneOfRun.values(), run.lane()))
                        .as("runs in the lane %s", run.lane())
                        .isLessThanOrEqualTo(limits.get(run.lane()));
                assertThat(run.lane().equals(LaneNames.MAIN))
                        .as("tasks, and they alone, keep out of main: %s", run)
                        .isNotEqualTo(run.session().contains(":task:"));
            } else if (event instanceof EngineEvent.RunEnded end) {
                laneOfRun.remove(end.run());
            }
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
                            .contains(entry.message().text());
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
        Map<String, List<String>> due = new HashMap<>();
        for (EngineEvent.Replied replied : replies) {
            Utterance reply = replied.utterance();
            if (reply.kind() == Utterance.Kind.ANSWER
                    && reply.about().origin().viaOutbox()
                    && !givenUp.contains(reply.text())) {
                due.computeIfAbsent(agent.answers.get(reply.text()).chat(), chat -> new ArrayList<>())
                        .add(reply.text());
            }
        }
        Set<String> copies = new HashSet<>();
        Map<String, List<String>> shown = new HashMap<>();
        for (OutboundMessage message : posted) {
            String text = message.text().replace(REPEAT_MARK, "");
            if (agent.answers.containsKey(text)) {
                assertThat(copies.add(message.text()))
                        .as("%s is posted once", message)
                        .isTrue();
                List<String> chat = shown.computeIfAbsent(message.route().chat(), key -> new ArrayList<>());
                if (!chat.contains(text) && !givenUp.contains(text)) {
                    chat.add(text);
                }
            }
        }
        shown.values().removeIf(List::isEmpty);
        assertThat(shown).as("what each chat shows").isEqualTo(due);
    }
}
