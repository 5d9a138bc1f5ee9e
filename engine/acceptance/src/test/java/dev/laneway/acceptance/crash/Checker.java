package dev.laneway.acceptance.crash;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.laneway.acceptance.crash.Evidence.Answer;
import dev.laneway.acceptance.crash.Evidence.Call;
import dev.laneway.acceptance.crash.Evidence.Listed;
import dev.laneway.acceptance.crash.Evidence.Sent;
import dev.laneway.acceptance.crash.Evidence.Sighting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds broken promises in the evidence. Each finding begins with the name of its rule. */
final class Checker {
    private final Evidence evidence;
    private final Map<String, Sent> sent;
    private final Map<String, List<Listed>> history;
    private final Map<Long, List<Listed>> parts;
    private final Map<Long, List<Sighting>> outcomesSeen;
    private final Map<String, List<Call>> asked = new HashMap<>();
    private final Map<String, List<Call>> turnedAway = new HashMap<>();
    private final Map<String, List<Answer>> answers = new HashMap<>();
    private final List<String> findings = new ArrayList<>();

    private Checker(Evidence evidence) {
        this.evidence = evidence;
        sent = evidence.sent().stream().collect(toMap(Sent::label, message -> message));
        history = evidence.history().stream().collect(groupingBy(Listed::label));
        parts = evidence.history().stream().collect(groupingBy(Listed::number));
        outcomesSeen = evidence.sightings().stream().filter(Sighting::isOutcome).collect(groupingBy(Sighting::number));
        evidence.calls()
                .forEach(call ->
                        call.asked().forEach(label -> under(asked, label).add(call)));
        evidence.turnedAway()
                .forEach(call ->
                        call.asked().forEach(label -> under(turnedAway, label).add(call)));
        evidence.stored()
                .forEach(answer ->
                        answer.labels().forEach(label -> under(answers, label).add(answer)));
    }

    static List<String> check(Evidence evidence) {
        Checker checker = new Checker(evidence);
        evidence.readmitted().forEach(label -> checker.report("lost", label + " was new when it was sent again"));
        evidence.sent().stream()
                .filter(message -> !evidence.inFlight().contains(message.label()))
                .forEach(checker::checkMessage);
        evidence.calls().stream().collect(groupingBy(Call::chat)).values().forEach(checker::checkOrder);
        checker.checkCallsDoNotOverlap();
        checker.checkRunsDoNotOverlap();
        checker.checkDelivery();
        return checker.findings;
    }

    private void checkMessage(Sent message) {
        List<Listed> entries = under(history, message.label());
        if (entries.isEmpty() || !Evidence.isOutcome(entries.getFirst().state())) {
            report("lost", message.label() + " has no outcome: " + entries);
        } else if (entries.size() > 1) {
            report("two outcomes", entries.toString());
        } else {
            checkOutcome(entries.getFirst());
            checkRanOnce(message, entries.getFirst());
        }
    }

    /** A kill can cut off the event of an outcome, so there may be none. No node tells of two. */
    private void checkOutcome(Listed message) {
        List<Sighting> seen = under(outcomesSeen, message.number());
        if (seen.stream().map(Sighting::node).distinct().count() < seen.size()
                || seen.stream().anyMatch(event -> !event.state().equals(message.state()))) {
            report("two outcomes", message + " and " + seen);
        }
        if (message.state().equals("answered")
                && under(answers, message.label()).isEmpty()) {
            report("lost", message + " has no answer");
        }
        if (message.state().equals("failed") && !message.reason().contains("crashed 3 times")) {
            report("lost", message + " failed, though the model is never down for long");
        }
    }

    /**
     * A cut run is resumed in a later life or by another node, and an unconfirmed steer becomes a follow-up. Nothing else
     * may repeat.
     */
    private void checkRanOnce(Sent message, Listed entry) {
        List<Call> calls = under(asked, message.label());
        List<Call> tries = Stream.concat(calls.stream(), under(turnedAway, message.label()).stream())
                .toList();
        for (Sighting outcome : under(outcomesSeen, entry.number())) {
            // A summarized message ends when the run takes its line, and that run may still be cut.
            if (!outcome.state().equals("summarized") && tries.stream().anyMatch(it -> it.life() > outcome.life())) {
                report("run again", message.label() + " after " + outcome + ": " + tries);
            }
        }
        int allowed = modeOf(message).equals("steer") || entry.state().equals("summarized") ? 2 : 1;
        if (calls.stream().collect(groupingBy(call -> List.of(call.life(), call.node()))).values().stream()
                .anyMatch(it -> it.size() > allowed)) {
            report("run again", message.label() + " within one life: " + calls);
        }
        if (under(answers, message.label()).size() > 1) {
            report("run again", message.label() + " has the answers " + answers.get(message.label()));
        }
    }

    /**
     * The request of a run that was stopped can be read after those of the next runs, since nothing waits for it. Those hold
     * its messages too, so the order is taken from whole conversations.
     */
    private void checkOrder(List<Call> callsOfOneChat) {
        List<Sent> reached = callsOfOneChat.stream()
                .flatMap(call -> call.held().stream())
                .distinct()
                .filter(label -> under(history, label).stream()
                        .noneMatch(entry -> entry.state().equals("summarized")))
                .map(sent::get)
                .toList();
        for (int i = 0; i < reached.size(); i++) {
            Sent first = reached.get(i);
            for (Sent later : reached.subList(i + 1, reached.size())) {
                if (Labels.position(later.label()) < Labels.position(first.label()) && !mayPass(first, later)) {
                    report("reordered", describe(first) + " reached the model before " + describe(later));
                }
            }
        }
    }

    private String describe(Sent message) {
        String label = message.label();
        return "%s, listed as %s and in the calls %s,".formatted(message, under(history, label), under(asked, label));
    }

    private boolean mayPass(Sent newer, Sent older) {
        return modeOf(newer).equals("interrupt")
                || (modeOf(newer).equals("steer") && !modeOf(older).equals("steer"));
    }

    /** Photos in a row can become one message, an album, which has the mode of its first part. */
    private String modeOf(Sent message) {
        return under(history, message.label()).stream()
                .map(entry -> sent.get(parts.get(entry.number()).getFirst().label()))
                .findFirst()
                .orElse(message)
                .mode();
    }

    /** The model learns late that a call was aborted. But one whose answer was stored was live until it was answered. */
    private void checkCallsDoNotOverlap() {
        Set<Integer> used = evidence.stored().stream().map(Answer::call).collect(toSet());
        Map<Integer, Call> latest = new HashMap<>();
        evidence.calls().stream().filter(call -> used.contains(call.id())).forEach(call -> {
            Call before = latest.put(call.chat(), call);
            if (before != null && call.arrivedAt() < before.answeredAt()) {
                report("two runs", call + " began during " + before);
            }
        });
    }

    /** Events may be missed between two connections, but not within one. */
    private void checkRunsDoNotOverlap() {
        Map<String, List<Sighting>> running = new HashMap<>();
        for (Sighting event : evidence.sightings()) {
            List<Sighting> others = under(running, event.connection() + " " + event.session());
            others.removeIf(other -> other.number() == event.number());
            if (event.state().equals("running")) {
                if (others.stream().anyMatch(other -> !other.takenBy().equals(event.takenBy()))) {
                    report("two runs", event + " beside " + others);
                }
                others.add(event);
            }
        }
    }

    private void checkDelivery() {
        Map<Integer, List<Answer>> copies = evidence.posted().stream().collect(groupingBy(Answer::call));
        Set<Integer> setAside = evidence.setAside().stream().map(Answer::call).collect(toSet());
        for (Answer answer : evidence.stored()) {
            boolean forChannel =
                    answer.labels().stream().anyMatch(label -> sent.get(label).viaChannel());
            if (forChannel && !copies.containsKey(answer.call()) && !setAside.contains(answer.call())) {
                report("lost", answer + " was neither delivered nor set aside");
            }
        }
        for (List<Answer> same : copies.values()) {
            if (same.size() > 2 || (same.size() == 2 && !same.getLast().markedAsRepeat())) {
                report("sent again", same.toString());
            }
        }
        Map<Integer, Answer> latest = new HashMap<>();
        evidence.posted().stream().filter(answer -> !answer.labels().isEmpty()).forEach(answer -> {
            Answer before = latest.put(Labels.chat(answer.labels().getFirst()), answer);
            if (before != null && before.call() > answer.call()) {
                report("reordered", before + " was delivered before " + answer);
            }
        });
    }

    private void report(String rule, String detail) {
        findings.add(rule + ": " + detail);
    }

    private static <K, V> List<V> under(Map<K, List<V>> index, K key) {
        return index.computeIfAbsent(key, absent -> new ArrayList<>());
    }
}
