package dev.laneway.gateway.terminal;

import java.util.Locale;
import tools.jackson.databind.JsonNode;

/**
 * A message of the session, as this client last heard of it.
 *
 * @param position its place in the queue, from one; zero if it has none
 * @param run the id of the run that took it; empty if none has
 * @param deferred it waits because its runtime is out of service
 */
record Message(
        String id,
        String text,
        Author author,
        State state,
        int position,
        String mode,
        String via,
        String run,
        String reason,
        boolean deferred) {

    /** Who wrote it. */
    enum Author {
        THIS_CLIENT,
        ANOTHER_CLIENT,
        ENGINE
    }

    /** The gateway's states, and the two that a message has while the gateway has not stored it. */
    enum State {
        SENDING,
        WAITING,
        STEERING,
        RUNNING,
        ANSWERED,
        SUMMARIZED,
        DROPPED,
        REJECTED,
        SUPERSEDED,
        CANCELLED,
        FAILED,
        REFUSED;

        boolean isOutcome() {
            return compareTo(RUNNING) > 0;
        }
    }

    static Message typed(String id, String text) {
        return new Message(id, text, Author.THIS_CLIENT, State.SENDING, 0, "", "", "", "", false);
    }

    static Message heardOf(JsonNode state, String text) {
        Author author = state.path("role").asString("").equals("engine") ? Author.ENGINE : Author.ANOTHER_CLIENT;
        return new Message(state.path("runId").asString(""), text, author, State.WAITING, 0, "", "", "", "", false);
    }

    Message in(JsonNode reported) {
        return new Message(
                id,
                text,
                author,
                State.valueOf(reported.path("state").asString("").toUpperCase(Locale.ROOT)),
                reported.path("position").asInt(0),
                reported.path("mode").asString(""),
                reported.path("via").asString(""),
                reported.path("takenBy").asString(""),
                reported.path("reason").asString(""),
                reported.path("reasonCode").asString("").equals("unavailable"));
    }

    Message in(State changed, String why) {
        return new Message(id, text, author, changed, 0, mode, via, run, why, false);
    }

    boolean isCommand() {
        return via.equals("command");
    }

    /** Whether a run has or had the whole message. */
    boolean wasTaken() {
        return !run.isEmpty() && state != State.STEERING && state != State.SUMMARIZED;
    }

    /** How it got into its run; empty if it simply started one. */
    String route() {
        if (via.equals("steer")) {
            return "steered";
        }
        if (author != Author.ENGINE && wasTaken() && !run.equals(id)) {
            return "collected";
        }
        return via.equals("fallback") ? "follow-up, as the run did not take it" : "";
    }

    /** What became of it, in a few words. */
    String progress() {
        return switch (state) {
            case SENDING -> "sending";
            case WAITING -> waiting();
            case STEERING -> "steering";
            case RUNNING -> route().isEmpty() ? "running" : route();
            case ANSWERED -> "answered";
            case REFUSED -> "not sent: " + reason;
            case SUMMARIZED, DROPPED, REJECTED, SUPERSEDED, CANCELLED, FAILED ->
                state.name().toLowerCase(Locale.ROOT) + (reason.isEmpty() ? "" : ": " + reason);
        };
    }

    private String waiting() {
        if (deferred) {
            return "waiting: " + reason;
        }
        if (via.equals("summary")) {
            return "waiting in a summary";
        }
        boolean steers = mode.equals("steer") && via.equals("turn");
        return (steers ? "waiting to steer" : "waiting") + (position > 0 ? ", place " + position : "");
    }
}
