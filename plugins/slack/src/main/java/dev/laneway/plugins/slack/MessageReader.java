package dev.laneway.plugins.slack;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.Handover;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboundMessage.Quote;
import dev.laneway.sdk.channel.PlatformException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns Slack's events into the engine's. What it asks Slack is only for context, so a message goes on without it. */
final class MessageReader {
    private static final Logger LOG = LoggerFactory.getLogger(MessageReader.class);
    private static final Pattern SECONDS = Pattern.compile("\\d{1,11}(\\.\\d+)?");
    private static final int MAX_NAMES = 2000;
    private static final int MAX_LOOKUPS_IN_A_TEXT = 20;

    private final WebApi api;
    private final ChannelContext context;
    private final Map<String, String> names = new ConcurrentHashMap<>();

    MessageReader(WebApi api, ChannelContext context) {
        this.api = api;
        this.context = context;
    }

    ChannelEvent read(SlackEvent event) {
        return switch (event.kind()) {
            case MESSAGE -> message(event, event.ts());
            case EDIT -> new ChannelEvent.Edited(message(event, event.ts()));
            case DELETION -> new ChannelEvent.Deleted(event.bot(), event.channel(), event.ts());
            case PRESS -> message(event, "press-" + event.message().text("user") + "-" + event.ts());
        };
    }

    private InboundMessage message(SlackEvent event, String id) {
        Json message = event.message();
        Sender sender = new Sender(message.text("user"), name(message.text("user")));
        InboundMessage.Builder builder = event.isDirect()
                ? InboundMessage.direct(id, event.channel(), sender)
                : InboundMessage.group(id, event.channel(), sender, true).groupAlias(event.team());
        String text = shown(message.text("text")
                .replaceFirst("^\\s*<@" + Pattern.quote(event.bot()) + "(\\|[^>]*)?>[,:]?+[\\s\\p{Z}]*+(?=\\S)", ""));
        Optional<String> command = SlackEvent.asCommand(text, context.commands());
        builder.account(event.bot())
                .thread(event.thread().isEmpty() ? null : event.thread())
                .text(command.orElse(text))
                .attribute("workspace", event.team());
        if (SECONDS.matcher(event.ts()).matches()) {
            builder.sentAt(Instant.ofEpochMilli(Math.round(Double.parseDouble(event.ts()) * 1000)));
        }
        // An app_mention can lack the message's files, and the event that has them may come second, as a duplicate.
        boolean mayLackFiles = message.text("type").equals("app_mention") && !message.has("files");
        addFiles(
                mayLackFiles && !Handover.mayPass(context, builder.build()) ? find(event, event.ts()) : message,
                builder);
        Optional<Json> shared = message.list("attachments").stream()
                .filter(attachment -> attachment.is("is_share"))
                .findFirst();
        if (shared.isPresent() && text.isBlank()) {
            builder.forwardedFrom(author(shared.get())).text(shownText(shared.get()));
            addFiles(shared.get(), builder);
        } else if (shared.isPresent()) {
            builder.quote(new Quote(author(shared.get()), shownText(shared.get()), null, files(shared.get())));
        } else if (!event.thread().isEmpty() && command.isEmpty() && event.kind() == SlackEvent.Kind.MESSAGE) {
            builder.quote(startOfThread(event));
        }
        return builder.build();
    }

    // A thread has a session of its own, which has not seen the message that it hangs from.
    private Quote startOfThread(SlackEvent event) {
        Json first = find(event, event.thread());
        // Its files would otherwise go to the model again with each reply.
        return new Quote(
                author(first), shownText(first), event.thread(), event.mentionsBot() ? files(first) : List.of());
    }

    /** A message of the event's channel, or nothing. */
    private Json find(SlackEvent event, String ts) {
        return lookUp("conversations.replies", Map.of("channel", event.channel(), "ts", ts, "limit", "1"))
                .list("messages")
                .stream()
                .filter(message -> message.text("ts").equals(ts))
                .findFirst()
                .orElse(Json.NONE);
    }

    private void addFiles(Json message, InboundMessage.Builder builder) {
        for (Json file : message.list("files")) {
            Attachment declared = attachment(file);
            builder.file(declared.name(), declared.mediaType(), file.number("size"), declared::open);
        }
    }

    private List<Attachment> files(Json message) {
        return message.list("files").stream()
                .filter(file -> file.number("size") <= Attachment.MAX_BYTES)
                .map(this::attachment)
                .toList();
    }

    private Attachment attachment(Json file) {
        return Attachment.of(file.text("name", "title", "id"), file.text("mimetype"), () -> api.download(file));
    }

    // Other apps often put all that they say into attachments.
    private String shownText(Json message) {
        return shown(Stream.concat(Stream.of(message), message.list("attachments").stream())
                .map(part -> part.text("text", "fallback"))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n")));
    }

    private String shown(String mrkdwn) {
        AtomicInteger mentions = new AtomicInteger();
        return Mrkdwn.read(mrkdwn, user -> mentions.incrementAndGet() > MAX_LOOKUPS_IN_A_TEXT ? user : name(user));
    }

    private String author(Json message) {
        return message.has("user") ? name(message.text("user")) : message.text("author_name", "username");
    }

    private String name(String user) {
        String known = names.get(user);
        if (known != null) {
            return known;
        }
        Json found = lookUp("users.info", Map.of("user", user)).at("user");
        String name = found.at("profile").text("display_name", "real_name");
        if (name.isEmpty()) {
            return user;
        }
        if (names.size() >= MAX_NAMES) {
            names.clear();
        }
        names.put(user, name);
        return name;
    }

    private Json lookUp(String method, Map<String, String> arguments) {
        try {
            return api.call(method, arguments);
        } catch (PlatformException failure) {
            LOG.debug("{} failed. {}", method, failure.getMessage());
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        return Json.NONE;
    }
}
