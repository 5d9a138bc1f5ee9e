package dev.laneway.plugins.slack;

import dev.laneway.sdk.channel.PlatformException;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.net.Network;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Tries both tokens. It opens no socket, since Slack would give that some of a running gateway's events. */
final class SlackCheck {
    /** Those of the manifest in the channel's page. */
    static final List<String> SCOPES = List.of(
            "app_mentions:read",
            "channels:history",
            "chat:write",
            "files:read",
            "files:write",
            "groups:history",
            "im:history",
            "mpim:history",
            "reactions:write",
            "users:read");

    private SlackCheck() {}

    static List<CheckResult> run(SlackSettings settings) throws InterruptedException {
        try (WebApi api = new WebApi(settings)) {
            return List.of(
                    check(api, settings, settings.bot(), "auth.test", SlackCheck::judgeBot),
                    check(
                            api,
                            settings,
                            settings.app(),
                            "apps.connections.open",
                            answer -> CheckResult.passed("appToken", "Slack offers a socket.")));
        }
    }

    private static CheckResult judgeBot(WebApi.Answer answer) {
        String subject =
                "bot " + answer.body().text("user") + " in " + answer.body().text("team");
        List<String> granted =
                answer.scopes().map(scopes -> List.of(scopes.split(", *"))).orElse(SCOPES);
        List<String> missing =
                SCOPES.stream().filter(scope -> !granted.contains(scope)).toList();
        return missing.isEmpty()
                ? CheckResult.passed(subject, "Slack accepts the token.")
                : CheckResult.failed(
                        subject,
                        "It lacks the scopes " + String.join(", ", missing) + ".",
                        "Add them on the app's page \"OAuth & Permissions\", and install the app again.");
    }

    private static CheckResult check(
            WebApi api,
            SlackSettings settings,
            SlackSettings.Token token,
            String method,
            Function<WebApi.Answer, CheckResult> judge)
            throws InterruptedException {
        try {
            return judge.apply(api.call(token, method, Map.of()));
        } catch (PlatformException failure) {
            if (failure instanceof SlackException refusal && refusal.status() == PlatformException.REFUSED) {
                return CheckResult.failed(token.name(), token.refusal(refusal), token.remedy());
            }
            return CheckResult.failed(
                    token.name(),
                    failure.getMessage(),
                    failure.status() == PlatformException.NOT_SENT
                            ? Network.current().remedy(settings.apiUrl(), failure)
                            : "Try again later. If it lasts, check channels.slack.apiUrl and any proxy on the way.");
        }
    }
}
