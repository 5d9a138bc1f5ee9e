package dev.laneway.core.admission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Placement;
import dev.laneway.core.message.Requester;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A message for the engine, from a sender whom the caller has already let in. */
public final class Submission {
    /** The channel of a submission that names no route. */
    public static final String DEFAULT_CHANNEL = "app";

    private final String session;
    private final String text;
    private final String id;
    private final Origin origin;
    private final Requester requester;
    private final boolean isLimited;
    private final @Nullable Mode mode;
    private final List<Attachment> attachments;
    private final Placement placement;
    private final Map<String, String> attributes;
    private final @Nullable InboundMessage inbound;

    private Submission(Builder builder) {
        session = builder.session;
        // As a store gives it back, so that a repeat of text that was cut within an emoji is still the same text.
        text = new String(builder.text.getBytes(UTF_8), UTF_8);
        id = builder.id == null ? UUID.randomUUID().toString() : builder.id;
        requester = Requester.of(builder.route.channel(), builder.sender.id(), builder.admin);
        inbound = builder.inbound;
        origin = new Origin(
                builder.route,
                builder.sender,
                TurnMessage.Role.USER,
                Set.of(requester.owner()),
                builder.group,
                inbound != null);
        mode = builder.mode;
        attachments = builder.attachments;
        attributes = builder.attributes;
        placement = new Placement(List.of(builder.lane), builder.runtime);
        isLimited = builder.hasSender && !builder.admin;
    }

    /** Text for a session. Its replies are read from the result of {@code ask}, from events or from the history. */
    public static Builder to(String session, String text) {
        return new Builder(session, text);
    }

    /** A message that a channel received. Its replies go out through that channel. */
    public static Submission fromChannel(String channel, String session, InboundMessage message, boolean admin) {
        Builder builder = to(session, message.text())
                .id(message.id())
                .route(message.route(channel))
                .sender(message.sender())
                .admin(admin)
                .group(message.isGroup())
                .attachments(message.attachments())
                .attributes(message.attributes());
        builder.inbound = message;
        return builder.build();
    }

    public String session() {
        return session;
    }

    public String id() {
        return id;
    }

    public Route route() {
        return origin.route();
    }

    public String text() {
        return text;
    }

    public Origin origin() {
        return origin;
    }

    public Requester requester() {
        return requester;
    }

    /** Whether it names a sender who is not an admin. Such a one has a share of the backlog, and a limit on {@code cap}. */
    public boolean isLimited() {
        return isLimited;
    }

    public Optional<Mode> mode() {
        return Optional.ofNullable(mode);
    }

    public List<Attachment> attachments() {
        return attachments;
    }

    public Map<String, String> attributes() {
        return attributes;
    }

    public Placement placement() {
        return placement;
    }

    /** What a channel received, if it came from one. */
    public Optional<InboundMessage> inbound() {
        return Optional.ofNullable(inbound);
    }

    /** Builds a {@link Submission}. */
    public static final class Builder {
        private final String session;
        private final String text;
        private @Nullable String id;
        private Route route;
        private Sender sender = Sender.of("user");
        private boolean hasSender;
        private boolean admin;
        private boolean group;
        private @Nullable Mode mode;
        private List<Attachment> attachments = List.of();
        private Map<String, String> attributes = Map.of();
        private String lane = LaneNames.MAIN;
        private @Nullable String runtime;
        private @Nullable InboundMessage inbound;

        private Builder(String session, String text) {
            this.session = requireNonNull(session, "session");
            this.text = requireNonNull(text, "text");
            this.route = Route.of(DEFAULT_CHANNEL, session);
        }

        /** Makes the submission safe to repeat: within its route's chat, an id seen before starts nothing. */
        public Builder id(String id) {
            if (requireNonNull(id, "id").isEmpty()) {
                throw new IllegalArgumentException("An id must not be empty. Give none to have one made up.");
            }
            this.id = id;
            return this;
        }

        /** By default, the chat named after the session on the channel {@link #DEFAULT_CHANNEL}. */
        public Builder route(Route route) {
            this.route = requireNonNull(route, "route");
            return this;
        }

        /** Who owns the message. By default, {@code user}. */
        public Builder sender(Sender sender) {
            this.sender = requireNonNull(sender, "sender");
            hasSender = true;
            return this;
        }

        /** Whether the sender may cancel anybody's messages, and change a group's settings. */
        public Builder admin(boolean admin) {
            this.admin = admin;
            return this;
        }

        /** Whether several people share the session. */
        public Builder group(boolean group) {
            this.group = group;
            return this;
        }

        /** The mode of this message alone. A command in its text outranks it. */
        public Builder mode(@Nullable Mode mode) {
            this.mode = mode;
            return this;
        }

        public Builder attachments(List<Attachment> attachments) {
            this.attachments = List.copyOf(attachments);
            return this;
        }

        /** Values of the program's own, for filters, commands, tools and runtimes. They are not shown to a model. */
        public Builder attributes(Map<String, String> attributes) {
            this.attributes = Map.copyOf(attributes);
            return this;
        }

        /** The global lane of its turn, instead of {@code main}. */
        public Builder lane(String lane) {
            if (LaneNames.isSession(lane)) {
                throw new IllegalArgumentException("A turn's global lane cannot be a session's: " + lane);
            }
            this.lane = lane;
            return this;
        }

        /** The runtime of its turn, instead of its channel's. */
        public Builder runtime(String runtime) {
            this.runtime = requireNonNull(runtime, "runtime");
            return this;
        }

        public Submission build() {
            return new Submission(this);
        }
    }
}
