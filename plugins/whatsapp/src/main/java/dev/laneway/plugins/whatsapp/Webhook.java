package dev.laneway.plugins.whatsapp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingLong;

import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.Handover;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Answers Meta's requests. Status 200 follows the one commit that stores all that a request holds. */
final class Webhook {
    private static final Logger LOG = LoggerFactory.getLogger(Webhook.class);
    private static final String SIGNATURE = "X-Hub-Signature-256";

    private final WhatsappSettings settings;
    private final ChannelContext context;
    private final MessageReader reader;
    private final Set<String> warnings = ConcurrentHashMap.newKeySet();

    Webhook(WhatsappSettings settings, ChannelContext context, MessageReader reader) {
        this.settings = settings;
        this.context = context;
        this.reader = reader;
    }

    WebhookResponse handle(WebhookRequest request) throws IOException, InterruptedException {
        return switch (request.method()) {
            case "GET" -> verify(request);
            case "POST" -> receive(request);
            default -> WebhookResponse.text(405, "Use GET or POST.");
        };
    }

    private WebhookResponse verify(WebhookRequest request) {
        byte[] shown = request.query("hub.verify_token").orElse("").getBytes(UTF_8);
        return request.query("hub.mode").orElse("").equals("subscribe")
                        && MessageDigest.isEqual(shown, settings.verifyToken().getBytes(UTF_8))
                ? WebhookResponse.text(200, request.query("hub.challenge").orElse(""))
                : WebhookResponse.text(403, "The verify token is wrong.");
    }

    private WebhookResponse receive(WebhookRequest request) throws IOException, InterruptedException {
        byte[] body = request.body();
        if (!request.hasSecret(SIGNATURE, "sha256=" + settings.sign(body))) {
            warnOnce("A request to the webhook had no valid signature. If it was Meta's, check"
                    + " channels.whatsapp.appSecret, and that the proxy passes on " + SIGNATURE
                    + " and the body as it is.");
            return WebhookResponse.text(401, "The signature is wrong.");
        }
        JsonNode json = Json.read(body);
        if (!json.isObject()) {
            return WebhookResponse.text(400, "The body is not a JSON object.");
        }
        List<StoredEvent> events = new ArrayList<>();
        for (JsonNode entry : json.path("entry")) {
            for (JsonNode change : entry.path("changes")) {
                // Other fields also hold messages, such as those that the business sent from its phone.
                if (Json.text(change, "field").equals("messages")) {
                    collect(change.path("value"), events);
                }
            }
        }
        events.sort(comparingLong(StoredEvent::timestamp));
        if (!events.isEmpty()) {
            store(events);
        }
        return WebhookResponse.ok();
    }

    private void collect(JsonNode value, List<StoredEvent> events) {
        String account = Json.text(value, "metadata/phone_number_id");
        if (!account.equals(settings.phoneNumberId())) {
            warnOnce("The webhook of the number with the id " + settings.phoneNumberId() + " ignores what comes for "
                    + account + ". If that is another account's, give it a callback address of its own at Meta.");
            return;
        }
        Map<String, JsonNode> contacts = new HashMap<>();
        for (JsonNode contact : value.path("contacts")) {
            contacts.put(Json.text(contact, "wa_id", "user_id"), contact);
            contacts.put(Json.text(contact, "user_id", "wa_id"), contact);
        }
        JsonNode none = MissingNode.getInstance();
        for (JsonNode message : value.path("messages")) {
            events.add(new StoredEvent(
                    account, contacts.getOrDefault(Json.text(message, "from", "from_user_id"), none), message));
        }
        for (JsonNode status : value.path("statuses")) {
            if (Json.text(status, "status").equals("failed")) {
                events.add(new StoredEvent(account, none, status));
            }
        }
    }

    private void store(List<StoredEvent> events) throws IOException, InterruptedException {
        List<InboxEvent> fitting = new ArrayList<>();
        for (StoredEvent event : events) {
            try {
                fitting.add(event.inLine());
            } catch (IllegalArgumentException tooLarge) {
                // It would never fit, and must not cost the others in its request.
                LOG.warn("A WhatsApp event is passed over. {}", tooLarge.getMessage());
            }
        }
        try {
            context.inbox().put(fitting);
        } catch (IOException full) {
            // Meta repeats the request, and what has passed is then a duplicate.
            for (StoredEvent event : events) {
                passIfCommand(event);
            }
            throw full;
        }
    }

    /** A command such as {@code /stop} needs no room, and may be what makes some. */
    private void passIfCommand(StoredEvent event) throws InterruptedException {
        if (!Json.text(event.item(), "text/body", "interactive/button_reply/id").contains("/")) {
            return;
        }
        for (ChannelEvent read : reader.read(event)) {
            if (read instanceof InboundMessage message
                    && Handover.mayPass(context, message)
                    && context.receive(message) instanceof Admission.TryLater(String reason)) {
                LOG.debug("A command could not pass the full inbox: {}", reason);
            }
        }
    }

    /** Anybody can send a request, and must not be able to fill the log with it. */
    private void warnOnce(String warning) {
        if (warnings.add(warning)) {
            LOG.warn(warning);
        }
    }
}
