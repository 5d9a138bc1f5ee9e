package dev.laneway.acceptance.crash;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * What clients, the platform and the model saw. Nothing here comes from the store or the log. A <i>life</i> is one
 * process of the gateway, counted from 0. {@link Lives} says what it is in a cluster, whose nodes are counted from 1.
 *
 * @param sent every message that the gateway or the platform took, in the order of sending
 * @param readmitted the labels of acknowledged messages that were taken for new when they were sent again
 * @param sightings the states that the client was told of, in order
 * @param calls the model's calls, in order of arrival
 * @param turnedAway the calls that met an outage, which are not among those
 * @param history each message in the sessions' histories, at the end
 * @param stored the answers in those histories
 * @param posted the answers that the platform shows, in order for each chat
 * @param setAside the answers that the outbox lists as undelivered, at the end
 * @param inFlight the labels that a kill was allowed to lose, and lost
 */
record Evidence(
        List<Sent> sent,
        List<String> readmitted,
        List<Sighting> sightings,
        List<Call> calls,
        List<Call> turnedAway,
        List<Listed> history,
        List<Answer> stored,
        List<Answer> posted,
        List<Answer> setAside,
        List<String> inFlight) {

    Evidence() {
        this(
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
    }

    record Sent(String label, String mode, boolean viaChannel) {}

    /** An event {@code message.state}, as one connection to one node brought it. */
    record Sighting(int life, int node, int connection, String session, long number, String state, String takenBy) {
        /** At a lone gateway, to which each life has one connection. */
        Sighting(int life, String session, long number, String state, String takenBy) {
            this(life, 1, life, session, number, state, takenBy);
        }

        static Sighting of(int life, int node, int connection, JsonNode state) {
            return new Sighting(
                    life,
                    node,
                    connection,
                    state.path("sessionKey").asString(),
                    state.path("number").asLong(),
                    state.path("state").asString(),
                    state.path("takenBy").asString(""));
        }

        Sighting in(int otherLife) {
            return new Sighting(otherLife, node, connection, session, number, state, takenBy);
        }

        boolean isOutcome() {
            return Evidence.isOutcome(state);
        }
    }

    /**
     * A request to the model. Times are in nanoseconds.
     *
     * @param held the labels of all that people wrote in the conversation, in its order
     * @param asked those that were new since the model last spoke
     */
    record Call(
            int id,
            int life,
            int node,
            int chat,
            List<String> held,
            List<String> asked,
            long arrivedAt,
            long answeredAt) {}

    record Listed(String label, long number, String state, String reason) {}

    /** What the model wrote in one call: its id, and the labels that it answers. */
    record Answer(int call, List<String> labels, boolean markedAsRepeat) {
        private static final Pattern FORM = Pattern.compile("call (\\d+) answers([^.]*)");

        static List<Answer> allIn(String text) {
            return FORM.matcher(text)
                    .results()
                    .map(found -> new Answer(
                            Integer.parseInt(found.group(1)),
                            Labels.in(found.group(2)),
                            text.startsWith("(possible repeat)")))
                    .toList();
        }

        String text() {
            return "call " + call + " answers " + String.join(" ", labels) + ".";
        }
    }

    static boolean isOutcome(String state) {
        return !Set.of("waiting", "steering", "running").contains(state);
    }

    Map<String, Long> outcomes() {
        return history.stream().collect(Collectors.groupingBy(Listed::state, TreeMap::new, Collectors.counting()));
    }

    /** The counts, which show how much a clean result is worth. */
    String summary() {
        long repeats = posted.stream().filter(Answer::markedAsRepeat).count();
        return "%d messages (%d through the channel) ended as %s; %d model calls; %d answers on the platform, %d marked as repeats, %d set aside"
                .formatted(
                        sent.size(),
                        sent.stream().filter(Sent::viaChannel).count(),
                        outcomes(),
                        calls.size(),
                        posted.size(),
                        repeats,
                        setAside.size());
    }
}
