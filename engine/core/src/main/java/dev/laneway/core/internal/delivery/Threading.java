package dev.laneway.core.internal.delivery;

import dev.laneway.core.message.Message;
import dev.laneway.core.message.Utterance;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which messages a reply names. See {@link OutboundMessage}. */
record Threading(@Nullable String inReplyTo, List<String> answers, boolean quoting) {
    static final Threading NONE = new Threading(null, List.of(), false);

    /** A reply quotes its message where that is not obvious: in a group, and for a notice. */
    static Threading of(Message about, Utterance.Kind kind, List<String> answers) {
        if (about.origin().role() != TurnMessage.Role.USER) {
            return answers.isEmpty() ? NONE : new Threading(answers.getFirst(), answers, false);
        }
        return new Threading(about.id(), answers, about.origin().group() || kind == Utterance.Kind.NOTICE);
    }

    OutboundMessage.Builder applyTo(OutboundMessage.Builder message, boolean isFirstChunk) {
        return message.inReplyTo(isFirstChunk ? inReplyTo : null)
                .answers(answers)
                .quoting(quoting);
    }
}
