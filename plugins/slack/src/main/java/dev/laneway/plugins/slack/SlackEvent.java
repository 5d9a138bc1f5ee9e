package dev.laneway.plugins.slack;

import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.channel.InboxEvent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a person did, taken out of its envelope. It is stored so, without the envelope's token and its address for answers.
 *
 * @param bot the user id of the bot that got it
 * @param message the message as it is now, or was before its deletion. A press is given the shape of one.
 */
record SlackEvent(Kind kind, String bot, String team, String channel, Json message) {
    private static final Set<String> POSTS_OF_PEOPLE = Set.of("", "file_share", "thread_broadcast", "me_message");
    private static final Pattern COMMAND = Pattern.compile("[\\s\\p{Z}]*+[/!](\\w++)(?=[\\s\\p{Z}:]|$)");

    enum Kind {
        MESSAGE,
        EDIT,
        DELETION,
        PRESS
    }

    static Optional<SlackEvent> in(Json envelope, String bot) {
        Json payload = envelope.at("payload");
        if (payload.text("type").equals("block_actions")) {
            return Optional.of(press(payload, bot));
        }
        Json event = payload.at("event");
        BiFunction<Kind, Json, Optional<SlackEvent>> found = (kind, message) ->
                Optional.of(new SlackEvent(kind, bot, payload.text("team_id"), event.text("channel"), message));
        return switch (event.text("type") + " " + event.text("subtype")) {
            case "message message_deleted" -> found.apply(Kind.DELETION, event.at("previous_message"));
            case "message message_changed" -> {
                // A deleted message that has replies stays as a tombstone. A link's preview changes a message too.
                if (event.at("message").text("subtype").equals("tombstone")) {
                    yield found.apply(Kind.DELETION, event.at("previous_message"));
                }
                yield event.at("message").has("edited")
                        ? found.apply(Kind.EDIT, event.at("message"))
                        : Optional.empty();
            }
            // An edit that adds a mention also comes as an app_mention.
            default ->
                Set.of("message", "app_mention").contains(event.text("type")) && !event.has("edited")
                        ? found.apply(Kind.MESSAGE, event)
                        : Optional.empty();
        };
    }

    private static SlackEvent press(Json payload, String bot) {
        Json action = payload.first("actions");
        String message = Json.write(Map.of(
                "user", payload.at("user").text("id"),
                "text", action.text("value"),
                "ts", action.text("action_ts"),
                "thread_ts", threadOf(payload.at("message"))));
        return new SlackEvent(
                Kind.PRESS,
                bot,
                payload.at("team").text("id"),
                payload.at("channel").text("id"),
                Json.parse(message));
    }

    static SlackEvent stored(InboxEvent event) {
        Json json = Json.parse(event.payload());
        return new SlackEvent(
                Kind.valueOf(json.text("kind")),
                json.text("bot"),
                json.text("team"),
                json.text("channel"),
                json.at("message"));
    }

    InboxEvent toStore() {
        return new InboxEvent(
                channel + "/" + thread(),
                Json.write(Map.of(
                        "kind", kind, "bot", bot, "team", team, "channel", channel, "message", message.element())));
    }

    /** Whether a person meant it for the bot. Nothing else is stored. */
    boolean isWanted(List<ChatCommand> commands) {
        boolean isFromAPerson = POSTS_OF_PEOPLE.contains(message.text("subtype"))
                && !message.has("bot_id")
                && !List.of("", bot, "USLACKBOT").contains(message.text("user"));
        boolean isAddressed = isDirect()
                || mentionsBot()
                || message.text("parent_user_id").equals(bot)
                || asCommand(message.text("text"), commands).isPresent();
        // An edit may have taken the mention away.
        return isFromAPerson && !channel.isEmpty() && !ts().isEmpty() && (isAddressed || kind != Kind.MESSAGE);
    }

    /** Slack's apps keep a text that begins with a slash to themselves, so a space or a {@code !} may stand for it. */
    static Optional<String> asCommand(String text, List<ChatCommand> commands) {
        Matcher typed = COMMAND.matcher(text);
        return typed.lookingAt()
                        && commands.stream().anyMatch(command -> command.name().equalsIgnoreCase(typed.group(1)))
                ? Optional.of("/" + text.substring(typed.start(1)))
                : Optional.empty();
    }

    /** By the id, since only some events name the channel's type. */
    boolean isDirect() {
        return channel.startsWith("D");
    }

    boolean mentionsBot() {
        return Stream.of(">", "|").anyMatch(end -> message.text("text").contains("<@" + bot + end));
    }

    /** The message's time, which is also its id within its channel. */
    String ts() {
        return message.text("ts");
    }

    /** Empty outside a thread. */
    String thread() {
        return threadOf(message);
    }

    // Once it has replies, a thread's first message names itself as its thread, and still stands in the channel.
    private static String threadOf(Json message) {
        return message.text("thread_ts").equals(message.text("ts")) ? "" : message.text("thread_ts");
    }
}
