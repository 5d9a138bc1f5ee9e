package dev.laneway.plugins.signal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.laneway.jsonrpc.JsonRpcChild;
import dev.laneway.markdown.StyledText;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.Cooldowns;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.PlatformException;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import java.io.IOException;
import java.net.URLConnection;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Everything that the account does in a chat. It never sends a mention, so no text can notify anybody by name. */
final class MessageWriter implements BotChannel.Writer {
    private static final int MAX_EDITS = 10;
    private static final Pattern PERSON = Pattern.compile("\\+\\d+|[\\p{XDigit}-]{36}");

    private final JsonRpcChild cli;
    private final Cooldowns rateLimits = new Cooldowns();

    /** By the message's first timestamp. The apps drop an edit without a word unless it names the latest one. */
    private final Recent<String, Revision> revisions = new Recent<>();

    MessageWriter(JsonRpcChild cli) {
        this.cli = cli;
    }

    /** Any other chat is a group, whose id is in Base64. */
    static boolean isPerson(String chat) {
        return PERSON.matcher(chat).matches();
    }

    @Override
    public String send(OutboundMessage message) throws IOException, InterruptedException {
        long timestamp = call("send", message.route(), parametersOf(message));
        revisions.put(Long.toString(timestamp), new Revision(timestamp, 0, message.text()));
        return Long.toString(timestamp);
    }

    @Override
    public String edit(String messageId, OutboundMessage message) throws IOException, InterruptedException {
        Revision latest = revisions.get(messageId).orElse(null);
        if (latest != null && latest.text().equals(message.text())) {
            return messageId;
        }
        if (latest == null || latest.edits() == MAX_EDITS) {
            throw new PlatformException(
                    "Signal", PlatformException.REFUSED, "the message can be edited no more", Duration.ZERO);
        }
        Map<String, Object> parameters = parametersOf(message);
        parameters.put("editTimestamp", latest.timestamp());
        try {
            long timestamp = call("send", message.route(), parameters);
            revisions.put(messageId, new Revision(timestamp, latest.edits() + 1, message.text()));
            return messageId;
        } catch (PlatformException e) {
            if (e.status() == PlatformException.NO_ANSWER) {
                revisions.remove(messageId);
            }
            throw e;
        }
    }

    @Override
    public String upload(Route route, String name, byte[] content, String idempotencyKey)
            throws IOException, InterruptedException {
        String type = requireNonNullElse(URLConnection.guessContentTypeFromName(name), "application/octet-stream");
        String file =
                "data:" + type + ";filename=" + URLEncoder.encode(name, UTF_8).replace("+", "%20") + ";base64,"
                        + Base64.getEncoder().encodeToString(content);
        return Long.toString(call("send", route, Map.of("attachments", List.of(file))));
    }

    @Override
    public void typing(Route route) throws IOException, InterruptedException {
        hint("sendTyping", route, Map.of());
    }

    /** A person has one reaction on a message, so a removal need not know which. */
    @Override
    public void mark(Route route, String messageId, Receipt receipt) throws IOException, InterruptedException {
        MessageId target = MessageId.parse(messageId).orElseThrow();
        hint(
                "sendReaction",
                route,
                Map.of(
                        "emoji",
                        receipt == Receipt.STEERED ? "👍" : "👀",
                        "remove",
                        receipt == Receipt.NONE,
                        "targetAuthor",
                        target.author(),
                        "targetTimestamp",
                        target.timestamp()));
    }

    private static Map<String, Object> parametersOf(OutboundMessage message) {
        StyledText styled = StyledText.of(message.text());
        Map<String, Object> parameters = new HashMap<>();
        parameters.put("message", styled.text());
        parameters.put(
                "textStyle", styled.ranges().stream().map(MessageWriter::style).toList());
        message.inReplyTo()
                .filter(id -> message.isQuoting())
                .flatMap(MessageId::parse)
                .ifPresent(quoted -> parameters.putAll(
                        Map.of("quoteAuthor", quoted.author(), "quoteTimestamp", quoted.timestamp())));
        return parameters;
    }

    private static String style(StyledText.Range range) {
        String name = switch (range.style()) {
            case BOLD -> "BOLD";
            case ITALIC -> "ITALIC";
            case STRIKETHROUGH -> "STRIKETHROUGH";
            case CODE, CODE_BLOCK -> "MONOSPACE";
        };
        return range.start() + ":" + (range.end() - range.start()) + ":" + name;
    }

    // The engine times the replies. Typing and reactions give way, so that they do not lengthen a rate limit.
    private void hint(String method, Route route, Map<String, ?> parameters) throws IOException, InterruptedException {
        if (rateLimits.remaining(route.chat()).isZero()) {
            call(method, route, parameters);
        }
    }

    /** Gives the timestamp of what was sent. */
    private long call(String method, Route route, Map<String, ?> parameters) throws IOException, InterruptedException {
        Map<String, Object> addressed = new HashMap<>(parameters);
        addressed.put(isPerson(route.chat()) ? "recipient" : "groupId", List.of(route.chat()));
        try {
            return Sends.timestampOf(cli, method, addressed);
        } catch (PlatformException e) {
            rateLimits.start(route.chat(), e.retryAfter());
            throw e;
        }
    }

    private record Revision(long timestamp, int edits, String text) {}
}
