package dev.laneway.plugins.discord;

import com.neovisionaries.ws.client.WebSocketException;
import com.typesafe.config.Config;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.net.Network;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import net.dv8tion.jda.api.requests.Route;
import net.dv8tion.jda.api.utils.data.DataObject;

/** Asks Discord about the bot, and opens the socket. It never identifies there, so it uses none of the day's sessions. */
final class DiscordCheck {
    /** The application's flags for the intent: one for a verified bot, and one for a bot in few servers. */
    private static final long MESSAGE_CONTENT = 1L << 18 | 1L << 19;

    private DiscordCheck() {}

    static List<CheckResult> run(Config config) throws InterruptedException {
        DiscordSettings settings = DiscordSettings.from(config);
        List<CheckResult> results = new ArrayList<>();
        try (DiscordRest rest = new DiscordRest(settings)) {
            results.addAll(rest.object(Route.get("applications/@me").compile(), "", DiscordCheck::judge));
            results.add(tryGateway(GatewayOffer.fetch(rest, settings)));
        } catch (RestException failure) {
            results.add(explain(failure, settings));
        }
        return results;
    }

    private static List<CheckResult> judge(DataObject application) {
        String subject = "bot " + application.getString("name");
        List<CheckResult> faults = new ArrayList<>();
        if ((application.getLong("flags", 0) & MESSAGE_CONTENT) == 0) {
            faults.add(CheckResult.failed(subject, "It may not read messages.", DiscordSettings.ALLOW_CONTENT));
        }
        if (!application.getString("interactions_endpoint_url", "").isEmpty()) {
            faults.add(CheckResult.failed(
                    subject,
                    "Its slash commands go to a web address, and not to Laneway.",
                    "Empty \"Interactions Endpoint URL\" in Discord's developer portal."));
        }
        return faults.isEmpty()
                ? List.of(CheckResult.passed(subject, "Discord accepts the token, and lets the bot read messages."))
                : faults;
    }

    private static CheckResult tryGateway(GatewayOffer offer) {
        URI gateway = offer.address();
        String subject = "socket " + gateway.getHost();
        if (offer.isNearlyUsed()) {
            return CheckResult.failed(subject, offer.problem(), "Wait, and stop what else uses this token.");
        }
        try {
            GatewaySockets.factory(Network.current(), gateway)
                    .createSocket(gateway)
                    .connect()
                    .disconnect();
            return CheckResult.passed(subject, "It accepts a connection.");
        } catch (IOException | WebSocketException failure) {
            return CheckResult.failed(
                    subject,
                    String.valueOf(failure.getMessage()),
                    Network.current().remedy(gateway, failure));
        }
    }

    private static CheckResult explain(RestException failure, DiscordSettings settings) {
        if (failure.status() == 401) {
            return CheckResult.failed("bot", DiscordSettings.TOKEN_REFUSED, DiscordSettings.RESET_TOKEN);
        }
        return CheckResult.failed(
                "bot",
                failure.getMessage(),
                failure.status() == RestException.NOT_SENT
                        ? Network.current().remedy(settings.apiUrl().uri(), failure)
                        : "Try again later. If it lasts, check channels.discord.apiUrl and any proxy on the way.");
    }
}
