package dev.laneway.core.message;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An admitted message.
 *
 * @param number unique in the store and rising with admission; also the short id that people type. A summary has the
 *     negated number of its newest line, so that the pure state machine can make one without a counter.
 * @param id its sender's id for it: the platform's message id, or a gateway client's run id
 * @param admittedAt milliseconds since the epoch
 */
public record Message(
        long number, String id, String session, Origin origin, Content content, Handling handling, long admittedAt) {

    public String text() {
        return content.text();
    }

    public Route route() {
        return origin.route();
    }

    public Sender sender() {
        return origin.sender();
    }

    /** The id of the agent that answers it. A subagent is of the agent that started it. */
    public String agent() {
        return Handling.agentOf(handling.runtime());
    }

    public Mode mode() {
        return handling.mode();
    }

    /** Whether a turn of either would take the same lanes and the same runtime. */
    public boolean runsLike(Message other) {
        return handling.lanes().equals(other.handling.lanes())
                && Objects.equals(handling.runtime(), other.handling.runtime())
                && route().channel().equals(other.route().channel());
    }

    public boolean isSummary() {
        return number < 0;
    }

    /** Whether a person wrote it, or it is a summary of what people wrote. */
    public boolean isFromPeople() {
        return origin.role() == TurnMessage.Role.USER || isSummary();
    }

    /** Whether only an admin reads what is said about it, so that a failure's detail may be told. */
    public boolean isAdminsAlone() {
        return content.details().isFromAdmin() && !origin.group() && origin.viaOutbox();
    }

    /** The number comes first, so that telling two messages apart never reads their texts from the store. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Message that
                && number == that.number
                && admittedAt == that.admittedAt
                && id.equals(that.id)
                && session.equals(that.session)
                && origin.equals(that.origin)
                && handling.equals(that.handling)
                && content.equals(that.content);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(number);
    }

    public Message with(Content changed) {
        return new Message(number, id, session, origin, changed, handling, admittedAt);
    }

    public Message with(Handling changed) {
        return new Message(number, id, session, origin, content, changed, admittedAt);
    }
}
