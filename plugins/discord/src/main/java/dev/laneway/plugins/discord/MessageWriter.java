package dev.laneway.plugins.discord;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.MarkdownTables;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import dev.laneway.sdk.channel.SendResult;
import java.util.Map;
import net.dv8tion.jda.api.requests.Route.Channels;
import net.dv8tion.jda.api.requests.Route.CompiledRoute;
import net.dv8tion.jda.api.requests.Route.Messages;
import net.dv8tion.jda.api.utils.data.DataArray;
import net.dv8tion.jda.api.utils.data.DataObject;

/** Everything that the bot does in a channel: messages, edits, typing and reactions. */
final class MessageWriter implements BotChannel.Writer {
    /** Discord's limit on a message's text. */
    static final int MAX_TEXT = 2000;

    // For an embed, Discord would fetch whatever address a model has written.
    private static final int SUPPRESS_EMBEDS = 1 << 2;
    private static final int REPLY_NEEDS_HISTORY_PERMISSION = 160_002;
    private static final Map<Receipt, String> REACTIONS = Map.of(Receipt.WAITING, "👀", Receipt.STEERED, "👍");

    private final DiscordRest rest;
    private final String account;

    MessageWriter(DiscordRest rest, String account) {
        this.rest = rest;
        this.account = account;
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
    public SendResult send(OutboundMessage message) throws InterruptedException {
        if (!message.route().isFor(account)) {
            return new SendResult.Refused("The reply belongs to the Discord bot "
                    + message.route().account() + ", and the token is that of " + account);
        }
        CompiledRoute route = Messages.SEND_MESSAGE.compile(Place.channelId(message.route()));
        DataObject body = body(message).put("nonce", message.idempotencyKey()).put("enforce_nonce", true);
        message.inReplyTo()
                .filter(MessageWriter::isMessage)
                .ifPresent(id -> body.put(
                        "message_reference",
                        DataObject.empty().put("message_id", id).put("fail_if_not_exists", false)));
        try {
            return new SendResult.Sent(post(route, body).getString("id"));
        } catch (RestException e) {
            return e.asSendResult();
        }
    }

    @Override
    public SendResult edit(String messageId, OutboundMessage message) throws InterruptedException {
        try {
            rest.call(
                    Messages.EDIT_MESSAGE.compile(Place.channelId(message.route()), messageId),
                    body(message).toString());
            return new SendResult.Sent(messageId);
        } catch (RestException e) {
            return e.asSendResult();
        }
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

    private DataObject post(CompiledRoute route, DataObject body) throws RestException, InterruptedException {
        try {
            return rest.object(route, body.toString());
        } catch (RestException e) {
            if (e.errorCode() != REPLY_NEEDS_HISTORY_PERMISSION) {
                throw e;
            }
            return rest.object(route, body.remove("message_reference").toString());
        }
    }

    // Discord shows Markdown by itself, except for tables.
    private static DataObject body(OutboundMessage message) {
        String rendered = MarkdownTables.fenced(message.text());
        return withoutMentions(rendered.length() <= MAX_TEXT ? rendered : message.text())
                .put("flags", SUPPRESS_EMBEDS);
    }

    private static boolean isMessage(String id) {
        return id.matches("\\d+");
    }
}
