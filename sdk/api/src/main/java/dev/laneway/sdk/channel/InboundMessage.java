package dev.laneway.sdk.channel;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A message from a platform. Begin with {@link #direct} or {@link #group}.
 *
 * <ul>
 *   <li><b>GROUP-1</b> The messages of one group share a route, which no direct chat has, and each names the person who
 *       wrote it.
 *   <li><b>GROUP-2</b> In a group, a message that begins with a mention of the bot is addressed, and its text is without
 *       that mention. What people say to each other is not addressed.
 *   <li><b>GROUP-3</b> A reply to a group's message is shown in that group, and not in its sender's direct chat.
 *   <li><b>ATTACH-1</b> A file arrives with its caption and its type, and gives the same bytes each time that it is opened.
 *   <li><b>ATTACH-2</b> A file is not fetched before it is opened.
 *   <li><b>ATTACH-3</b> A message with a file that no agent can read still arrives, and says what was left out.
 *   <li><b>QUOTE-1</b> A message that answers another has that one's text or id in its {@link #quote}, and none of that
 *       text in its own.
 *   <li><b>FORWARD-1</b> A forwarded message has {@link #forwardedFrom}, and its sender is the person who forwarded it.
 * </ul>
 */
public final class InboundMessage implements ChannelEvent {
    private final String id;
    private final String account;
    private final String chat;
    private final @Nullable String thread;
    private final Sender sender;
    private final boolean group;
    private final boolean addressed;
    private final List<String> groupAliases;
    private final String text;
    private final List<Attachment> attachments;
    private final @Nullable Quote quote;
    private final @Nullable String album;
    private final @Nullable String unsupported;
    private final List<String> leftOut;
    private final List<Attachment> otherFiles;
    private final List<String> senderAliases;
    private final @Nullable Instant sentAt;
    private final @Nullable String forwardedFrom;
    private final Map<String, String> attributes;

    private InboundMessage(Builder builder) {
        id = builder.id;
        account = builder.account;
        chat = builder.chat;
        thread = builder.thread;
        sender = builder.sender;
        group = builder.group;
        addressed = builder.addressed;
        groupAliases = List.copyOf(builder.groupAliases);
        text = builder.text;
        attachments = List.copyOf(builder.attachments);
        quote = builder.quote;
        album = builder.album;
        unsupported = builder.unsupported;
        leftOut = List.copyOf(builder.leftOut);
        otherFiles = List.copyOf(builder.otherFiles);
        senderAliases = List.copyOf(builder.senderAliases);
        sentAt = builder.sentAt;
        forwardedFrom = builder.forwardedFrom;
        attributes = Map.copyOf(builder.attributes);
    }

    /**
     * A message in a chat between one person and the bot.
     *
     * @param id not empty, unique within the chat, and the same if the platform delivers the message again
     * @param chat where replies go
     */
    public static Builder direct(String id, String chat, Sender sender) {
        return new Builder(id, chat, sender, false, true);
    }

    /**
     * A message in a group. Hand over the ones that are not addressed too: the later parts of an album are not.
     *
     * @param addressed whether it mentions the bot, replies to it or is a command for it
     */
    public static Builder group(String id, String chat, Sender sender, boolean addressed) {
        return new Builder(id, chat, sender, true, addressed);
    }

    public String id() {
        return id;
    }

    /** The route of this message on the channel with the given id. */
    public Route route(String channel) {
        return new Route(channel, account, chat, thread);
    }

    public Sender sender() {
        return sender;
    }

    public boolean isGroup() {
        return group;
    }

    public boolean isAddressed() {
        return addressed;
    }

    public List<String> groupAliases() {
        return groupAliases;
    }

    public String text() {
        return text;
    }

    public List<Attachment> attachments() {
        return attachments;
    }

    public Optional<Quote> quote() {
        return Optional.ofNullable(quote);
    }

    public Optional<String> album() {
        return Optional.ofNullable(album);
    }

    public Optional<String> unsupported() {
        return Optional.ofNullable(unsupported);
    }

    /** All that was left out, for the agent: each file by its name and the reason, and other content by its kind. */
    public List<String> leftOut() {
        return leftOut;
    }

    /** The files that were {@linkplain #leftOut() left out} for their type, such as a voice note. Only filters get them. */
    public List<Attachment> otherFiles() {
        return otherFiles;
    }

    public List<String> senderAliases() {
        return senderAliases;
    }

    public Optional<Instant> sentAt() {
        return Optional.ofNullable(sentAt);
    }

    public Optional<String> forwardedFrom() {
        return Optional.ofNullable(forwardedFrom);
    }

    public Map<String, String> attributes() {
        return attributes;
    }

    Builder copyWithoutAttachments() {
        Builder copy = new Builder(id, chat, sender, group, addressed)
                .account(account)
                .thread(thread)
                .text(text)
                .album(album);
        copy.groupAliases.addAll(groupAliases);
        copy.quote = quote;
        copy.unsupported = unsupported;
        copy.leftOut.addAll(leftOut);
        copy.otherFiles.addAll(otherFiles);
        copy.senderAliases.addAll(senderAliases);
        copy.sentAt = sentAt;
        copy.forwardedFrom = forwardedFrom;
        copy.attributes.putAll(attributes);
        return copy;
    }

    @Override
    public String toString() {
        return id + " from " + sender.id() + " in " + chat + ": " + text;
    }

    /**
     * An earlier message that this one replies to.
     *
     * @param id its {@link InboundMessage#id()}, if it is of the same chat
     * @param attachments its files. The agent gets those that it can read, as far as the message has room.
     */
    public record Quote(
            String senderName, String text, @Nullable String id, List<Attachment> attachments) {
        public Quote {
            attachments = List.copyOf(attachments);
        }

        public Quote(String senderName, String text) {
            this(senderName, text, null, List.of());
        }
    }

    /** Builds an {@link InboundMessage}. */
    public static final class Builder {
        private final String id;
        private final String chat;
        private final Sender sender;
        private final boolean group;
        private final boolean addressed;
        private final List<String> groupAliases = new ArrayList<>();
        private final List<Attachment> attachments = new ArrayList<>();
        private final List<String> leftOut = new ArrayList<>();
        private final List<Attachment> otherFiles = new ArrayList<>();
        private final List<String> senderAliases = new ArrayList<>();
        private final Map<String, String> attributes = new HashMap<>();
        private @Nullable Instant sentAt;
        private @Nullable String forwardedFrom;
        private String account = Route.DEFAULT_ACCOUNT;
        private @Nullable String thread;
        private String text = "";
        private @Nullable Quote quote;
        private @Nullable String album;
        private @Nullable String unsupported;

        private Builder(String id, String chat, Sender sender, boolean group, boolean addressed) {
            if (requireNonNull(id, "id").isEmpty()) {
                throw new IllegalArgumentException(
                        "A message's id must not be empty, or the chat's later messages would be its duplicates");
            }
            this.id = id;
            this.chat = requireNonNull(chat, "chat");
            this.sender = requireNonNull(sender, "sender");
            this.group = group;
            this.addressed = addressed;
        }

        /** The bot's identity, so that a different bot inherits no sessions and no message ids. */
        public Builder account(String account) {
            this.account = requireNonNull(account, "account");
            return this;
        }

        /** The thread or topic, which has a session of its own. */
        public Builder thread(@Nullable String thread) {
            this.thread = thread;
            return this;
        }

        /** Another id under which {@code channels.<id>.groups} may open this group, such as that of its server. */
        public Builder groupAlias(String id) {
            groupAliases.add(requireNonNull(id, "id"));
            return this;
        }

        /** The text, without a leading mention of the bot, so that a command stands first. */
        public Builder text(String text) {
            this.text = requireNonNull(text, "text");
            return this;
        }

        /** Adds an image, a PDF or a text file. */
        public Builder attachment(Attachment attachment) {
            attachments.add(requireNonNull(attachment, "attachment"));
            return this;
        }

        /**
         * Adds a file of any kind: as an attachment if it is an image, a PDF or text within
         * {@link Attachment#MAX_BYTES}, and otherwise as {@link #unsupported} content, which is never fetched.
         *
         * @param mediaType as the platform declares it, if it does
         * @param size in bytes, or zero if the platform does not say
         */
        public Builder file(String name, @Nullable String mediaType, long size, Attachment.Content content) {
            Optional<String> readableType =
                    ReadableFiles.mediaType(Attachment.of(name, requireNonNullElse(mediaType, ""), content));
            if (readableType.isEmpty()) {
                if (size <= Attachment.MAX_BYTES) {
                    otherFiles.add(
                            Attachment.of(name, requireNonNullElse(mediaType, "application/octet-stream"), content));
                }
                return leaveOut(name, ReadableFiles.OTHER_FILES);
            }
            if (size > Attachment.MAX_BYTES) {
                return leaveOut(name, "files over " + (Attachment.MAX_BYTES >> 20) + " MiB");
            }
            return attachment(Attachment.of(name, readableType.get(), content));
        }

        public Builder quote(String senderName, String text) {
            return quote(new Quote(senderName, text));
        }

        /** With an id and no text, the engine fills in the text if it knows that message. */
        public Builder quote(Quote quote) {
            this.quote = requireNonNull(quote, "quote");
            return this;
        }

        /** Marks the text and the files as somebody else's, under that one's name. Forwarded text is never a command. */
        public Builder forwardedFrom(String name) {
            forwardedFrom = requireNonNull(name, "name");
            return this;
        }

        /** When the platform says that it was sent. */
        public Builder sentAt(Instant time) {
            sentAt = requireNonNull(time, "time");
            return this;
        }

        /**
         * Another id under which {@code allowFrom} and {@code admins} may name the sender, such as a telephone number. The
         * platform must vouch for it: a name that people choose is none.
         */
        public Builder senderAlias(String id) {
            senderAliases.add(requireNonNull(id, "id"));
            return this;
        }

        /**
         * A value of the channel's own, for filters, commands, tools and runtimes. It is not shown to a model, and is stored as
         * it is. A message with over 32 of them, or with over 4,096 characters in their names and values, is rejected.
         */
        public Builder attribute(String name, String value) {
            attributes.put(requireNonNull(name, "name"), requireNonNull(value, "value"));
            return this;
        }

        /**
         * Marks one part of an album, or of a long text that the platform has split. Parts are stored as they come, and run as
         * one message after a quiet second. None is a command, but the first may set the mode, as with {@code /steer}.
         */
        public Builder album(@Nullable String albumId) {
            album = albumId;
            return this;
        }

        /** Names content that was left out, such as "voice messages". The engine tells the sender and the agent. */
        public Builder unsupported(String what) {
            unsupported = requireNonNull(what, "what");
            leftOut.add(what);
            return this;
        }

        Builder leaveOut(String fileName, String kind) {
            unsupported = kind;
            leftOut.add(fileName + " (" + kind + ")");
            return this;
        }

        public InboundMessage build() {
            return new InboundMessage(this);
        }
    }
}
