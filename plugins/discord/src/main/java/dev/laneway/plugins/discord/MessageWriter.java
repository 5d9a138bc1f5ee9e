package dev.laneway.plugins.discord;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.MarkdownTables;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import java.util.List;
import java.util.Map;
import net.dv8tion.jda.api.requests.Route.Channels;
import net.dv8tion.jda.api.requests.Route.CompiledRoute;
import net.dv8tion.jda.api.requests.Route.Messages;
import net.dv8tion.jda.api.utils.data.DataArray;
import net.dv8tion.jda.api.utils.data.DataObject;

/** Everything that the bot does in a channel: messages, edits, files, typing and reactions. */
final class MessageWriter implements BotChannel.Writer {
    /** Discord's limit on a message's text. */
    static final int MAX_TEXT = 2000;

    static final int MAX_BUTTONS = 25;

    private static final int BUTTONS_IN_A_ROW = 5;
    private static final int ACTION_ROW = 1;
    private static final int BUTTON = 2;
    private static final int GREY = 2;

    // For an embed, Discord would fetch whatever address a model has written.
    private static final int SUPPRESS_EMBEDS = 1 << 2;
    private static final int REPLY_NEEDS_HISTORY_PERMISSION = 160_002;
    private static final Map<Receipt, String> REACTIONS = Map.of(Receipt.WAITING, "👀", Receipt.STEERED, "👍");

    private final DiscordRest rest;
    private final Cursors cursors;

    MessageWriter(DiscordRest rest, Cursors cursors) {
        this.rest = rest;
        this.cursors = cursors;
    }

    /** Every create and every edit needs this: an edit without it pings, whatever the original said. */
    static DataObject withoutMentions(String content) {
        return DataObject.empty()
                .put("content", content)
                .put(
                        "allowed_mentions",
                        DataObject.empty().put("parse", DataArray.empty()).put("replied_user", false));
    }

    @Override
    public String send(OutboundMessage message) throws RestException, InterruptedException {
        String channelId = Place.channelId(message.route());
        DataObject body = once(body(message), message.idempotencyKey());
        message.inReplyTo()
                .filter(id -> message.isQuoting() && isMessage(id))
                .ifPresent(id -> body.put(
                        "message_reference",
                        DataObject.empty().put("message_id", id).put("fail_if_not_exists", false)));
        cursors.answered(channelId);
        return post(Messages.SEND_MESSAGE.compile(channelId), body);
    }

    @Override
    public String edit(String messageId, OutboundMessage message) throws RestException, InterruptedException {
        rest.call(
                Messages.EDIT_MESSAGE.compile(Place.channelId(message.route()), messageId),
                body(message).toString());
        return messageId;
    }

    @Override
    public String upload(Route route, String name, byte[] content, String idempotencyKey)
            throws RestException, InterruptedException {
        String channelId = Place.channelId(route);
        cursors.answered(channelId);
        return rest.upload(
                Messages.SEND_MESSAGE.compile(channelId),
                once(DataObject.empty(), idempotencyKey).toString(),
                name,
                content,
                MessageWriter::idOf);
    }

    @Override
    public void typing(Route route) throws RestException, InterruptedException {
        rest.call(Channels.SEND_TYPING.compile(Place.channelId(route)), "");
    }

    // Reactions add up, and which one is there is not known after a restart, so every other one is taken away.
    @Override
    public void mark(Route route, String messageId, Receipt receipt) throws RestException, InterruptedException {
        if (!isMessage(messageId)) {
            return;
        }
        String channelId = Place.channelId(route);
        String wanted = REACTIONS.get(receipt);
        if (wanted != null) {
            rest.call(Messages.ADD_REACTION.compile(channelId, messageId, wanted, "@me"), "");
        }
        for (String emoji : REACTIONS.values()) {
            if (!emoji.equals(wanted)) {
                rest.call(Messages.REMOVE_REACTION.compile(channelId, messageId, emoji, "@me"), "");
            }
        }
    }

    private String post(CompiledRoute route, DataObject body) throws RestException, InterruptedException {
        try {
            return rest.object(route, body.toString(), MessageWriter::idOf);
        } catch (RestException e) {
            if (e.errorCode() != REPLY_NEEDS_HISTORY_PERMISSION) {
                throw e;
            }
            return rest.object(route, body.remove("message_reference").toString(), MessageWriter::idOf);
        }
    }

    private static String idOf(DataObject message) {
        return message.getString("id");
    }

    // Discord shows Markdown by itself, except for tables.
    private static DataObject body(OutboundMessage message) {
        String rendered = MarkdownTables.fenced(message.text());
        return withoutMentions(rendered.length() <= MAX_TEXT ? rendered : message.text())
                .put("flags", SUPPRESS_EMBEDS)
                .put("components", rows(message.buttons()));
    }

    private static DataObject once(DataObject body, String idempotencyKey) {
        return body.put("nonce", idempotencyKey).put("enforce_nonce", true);
    }

    private static DataArray rows(List<Button> buttons) {
        DataArray rows = DataArray.empty();
        for (int first = 0; first < buttons.size(); first += BUTTONS_IN_A_ROW) {
            List<DataObject> row = buttons.stream()
                    .skip(first)
                    .limit(BUTTONS_IN_A_ROW)
                    .map(button -> DataObject.empty()
                            .put("type", BUTTON)
                            .put("style", GREY)
                            .put("label", button.label())
                            .put("custom_id", button.command()))
                    .toList();
            rows.add(DataObject.empty()
                    .put("type", ACTION_ROW)
                    .put("components", DataArray.empty().addAll(row)));
        }
        return rows;
    }

    private static boolean isMessage(String id) {
        return id.matches("\\d+");
    }
}
