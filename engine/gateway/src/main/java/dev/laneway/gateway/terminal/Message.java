package dev.laneway.gateway.terminal;

import dev.laneway.core.message.Reason;
import dev.laneway.gateway.home.Home;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/**
 * A message of the session, as this client last heard of it.
 *
 * @param sender who wrote it, if that is another person than this one; otherwise empty
 * @param number zero until the gateway has stored it
 * @param position its place in the queue, from one; zero if it has none
 * @param run the id of the run that took it; empty if none has
 * @param deferred it waits because its runtime is out of service
 */
record Message(
        String id,
        String text,
        Author author,
        String sender,
        long number,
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
        return new Message(id, text, Author.THIS_CLIENT, "", 0, State.SENDING, 0, "", "", "", "", false);
    }

    static Message heardOf(JsonNode state, String text) {
        Author author = state.path("role").asString("").equals("engine") ? Author.ENGINE : Author.ANOTHER_CLIENT;
        String channel = state.path("channel").asString("");
        String sender = author == Author.ENGINE || state.path("isOwn").asBoolean(false)
                ? ""
                : state.path("sender").asString("") + (channel.equals(Home.LOCAL_CHANNEL) ? "" : " on " + channel);
        return new Message(
                state.path("runId").asString(""), text, author, sender, 0, State.WAITING, 0, "", "", "", "", false);
    }

    Message in(JsonNode reported) {
        return new Message(
                id,
                text,
                author,
                sender,
                reported.path("number").asLong(0),
                State.valueOf(reported.path("state").asString("").toUpperCase(Locale.ROOT)),
                reported.path("position").asInt(0),
                reported.path("mode").asString(""),
                reported.path("via").asString(""),
                reported.path("takenBy").asString(""),
                reported.path("reason").asString(""),
                reported.path("reasonCode").asString("").equals("unavailable"));
    }

    Message in(State changed, String why) {
        return new Message(id, text, author, sender, number, changed, 0, mode, via, run, why, false);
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
            case STEERING -> "waits for the run's next step";
            case RUNNING -> route().isEmpty() ? "running" : route();
            case ANSWERED -> "answered";
            case REFUSED -> "not sent: " + reason;
            case SUMMARIZED, DROPPED, REJECTED, SUPERSEDED, CANCELLED, FAILED ->
                state.name().toLowerCase(Locale.ROOT) + (reason.isEmpty() ? "" : ": " + reason);
        };
    }

    /** A label, with the sender's name before it if that is somebody else. */
    String signed(String label) {
        return sender.isEmpty() ? label : "from " + Rows.excerpt(sender, 40) + (label.isEmpty() ? "" : ", " + label);
    }

    boolean gotNothing() {
        return state == State.ANSWERED && run.equals(id) && reason.equals(Reason.NO_ANSWER.sentence());
    }

    private String waiting() {
        if (deferred) {
            return "waiting: " + reason;
        }
        if (via.equals("summary")) {
            return "waiting in a summary";
        }
        return "waiting" + (position > 0 ? ", place " + position : "");
    }
}
