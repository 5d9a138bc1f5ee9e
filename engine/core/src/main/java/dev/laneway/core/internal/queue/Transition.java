package dev.laneway.core.internal.queue;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.Change;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The result of an event. The changes and the utterances are stored together, before any effect is performed. */
public record Transition(SessionState state, List<Change> changes, List<Utterance> utterances, List<Effect> effects) {
    /**
     * This transition and the next as one. A message that both of them move is written and reported once, so one that
     * runs at once is never seen waiting.
     */
    public Transition then(Transition next) {
        Map<Long, Entry> moved = new HashMap<>();
        for (Change change : next.changes) {
            if (change instanceof Change.MoveMessage(Entry entry)) {
                moved.put(entry.number(), entry);
            }
        }
        List<Effect> allEffects = new ArrayList<>(effects);
        allEffects.removeIf(effect -> effect instanceof Effect.Report(MessageStatus status)
                && moved.containsKey(status.message().number()));
        allEffects.addAll(next.effects);

        List<Change> allChanges = new ArrayList<>();
        for (Change change : changes) {
            Entry later = change instanceof Change.AddMessage(Entry added) ? moved.remove(added.number()) : null;
            allChanges.add(later == null ? change : new Change.AddMessage(later));
        }
        for (Change change : next.changes) {
            if (!(change instanceof Change.MoveMessage(Entry entry)) || moved.containsKey(entry.number())) {
                allChanges.add(change);
            }
        }
        List<Utterance> allUtterances = new ArrayList<>(utterances);
        allUtterances.addAll(next.utterances);
        return new Transition(next.state, allChanges, allUtterances, allEffects);
    }

    /** This transition, without the reports that only say that a message above this number is as it was stored. */
    public Transition announcing(long upTo) {
        Set<Long> moved = new HashSet<>();
        for (Change change : changes) {
            if (change instanceof Change.MoveMessage(Entry entry)) {
                moved.add(entry.number());
            }
        }
        List<Effect> news = new ArrayList<>(effects);
        news.removeIf(effect -> effect instanceof Effect.Report(MessageStatus status)
                && Math.abs(status.message().number()) > upTo
                && !moved.contains(status.message().number()));
        return new Transition(state, changes, utterances, news);
    }

    /** Where a message that this transition touched stands now. */
    public MessageStatus statusOf(long number) {
        for (Effect effect : effects.reversed()) {
            if (effect instanceof Effect.Report(MessageStatus status)
                    && status.message().number() == number) {
                return status;
            }
        }
        throw new IllegalArgumentException("Nothing happened to the message " + number);
    }

    /** The messages that got this outcome. */
    public List<Entry> ended(MessageState outcome) {
        return ended(effects, outcome);
    }

    static List<Entry> ended(List<Effect> effects, MessageState outcome) {
        List<Entry> ended = new ArrayList<>();
        for (Effect effect : effects) {
            if (effect instanceof Effect.Report(MessageStatus status) && status.state() == outcome) {
                ended.add(status.entry());
            }
        }
        return ended;
    }
}
