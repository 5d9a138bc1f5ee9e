package dev.laneway.plugins.whatsapp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.net.Network;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Asks Meta about the number, and says what to do about a refusal. */
final class WhatsappCheck {
    private WhatsappCheck() {}

    static List<CheckResult> run(WhatsappSettings settings, Network network) throws InterruptedException {
        try (GraphApi api = new GraphApi(settings, network)) {
            String subject = "number " + Json.text(api.number(""), "display_phone_number", "id");
            return List.of(CheckResult.passed(subject, "Meta accepts the token."), webhook(api, settings));
        } catch (GraphException failure) {
            String remedy = failure.status() == GraphException.NOT_SENT
                    ? network.remedy(settings.apiUrl(), failure)
                    : remedy(failure);
            return List.of(CheckResult.failed("number", sentence(failure), remedy));
        }
    }

    static String advice(GraphException failure) {
        return sentence(failure) + " " + remedy(failure);
    }

    /** Meta checks a proof that is made with the app's secret, so a wrong one shows before any message is refused. */
    private static CheckResult webhook(GraphApi api, WhatsappSettings settings) throws InterruptedException {
        String proof = settings.sign(settings.accessToken().getBytes(UTF_8));
        try {
            JsonNode addresses = api.number("?fields=webhook_configuration&appsecret_proof=" + proof)
                    .path("webhook_configuration");
            // The address is not shown, since it may hold a secret.
            return CheckResult.passed(
                    "webhook",
                    "Meta accepts the app secret"
                            + (addresses.isEmpty()
                                    ? ", but names no callback address for this number. Without one, no message arrives."
                                    : ", and has a callback address for this number."));
        } catch (GraphException failure) {
            return CheckResult.failed(
                    "webhook",
                    sentence(failure),
                    failure.getMessage().contains("appsecret_proof")
                            ? "Set channels.whatsapp.appSecret to " + WhatsappSettings.SECRET_SOURCE + "."
                            : "Check that the token has the permission whatsapp_business_management, or try again later.");
        }
    }

    private static String remedy(GraphException failure) {
        if (failure.isTokenRefused()) {
            return "Set channels.whatsapp.accessToken to a system user's token; a temporary one soon expires.";
        }
        return failure.isFinal()
                ? "Check that channels.whatsapp.phoneNumberId holds " + WhatsappSettings.ID_SOURCE
                        + ", and that the token may manage it."
                : "Try again later. If it lasts, check channels.whatsapp.apiUrl and any proxy on the way.";
    }

    private static String sentence(GraphException failure) {
        return failure.getMessage().replaceFirst("\\.?$", ".");
    }
}
