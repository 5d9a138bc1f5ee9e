package dev.laneway.gateway.terminal;

import dev.laneway.gateway.protocol.Identity;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * A question that a run waits on.
 *
 * @param elsewhere the session that it was asked in, if that is not this one; else empty
 */
record Question(String id, String text, String details, List<String> choices, boolean forAdmin, String elsewhere) {
    static Question of(JsonNode json, String session) {
        String askedIn = json.path("sessionKey").asString("");
        return new Question(
                json.path("id").asString(""),
                json.path("text").asString(""),
                json.path("details").asString(""),
                json.path("choices").valueStream().map(JsonNode::asString).toList(),
                json.path("forAdmin").asBoolean(false),
                askedIn.equals(session) ? "" : Identity.shortName(askedIn));
    }

    String heading() {
        return (forAdmin ? "Question for an admin" : "Question")
                + (elsewhere.isEmpty() ? "" : ", in the session " + elsewhere) + ": " + text;
    }

    /** The numbered choices, and how to answer. */
    List<String> ending() {
        List<String> lines = new ArrayList<>();
        choices.forEach(choice -> lines.add("(" + (lines.size() + 1) + ") " + choice));
        lines.add("Answer " + (choices.isEmpty() ? "/approve " + id : "/choose " + id + " N") + " or /deny " + id);
        return lines;
    }
}
