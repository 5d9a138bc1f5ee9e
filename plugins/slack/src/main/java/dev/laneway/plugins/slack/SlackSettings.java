package dev.laneway.plugins.slack;

import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/** The checked values of {@code channels.slack}. */
record SlackSettings(Token bot, Token app, URI apiUrl) {
    static SlackSettings from(Config config) {
        return new SlackSettings(
                Token.read(
                        config,
                        "botToken",
                        "xoxb-",
                        "Copy the Bot User OAuth Token from the app's page \"OAuth & Permissions\"."),
                Token.read(
                        config,
                        "appToken",
                        "xapp-",
                        "Generate an app-level token with the scope connections:write on the app's page"
                                + " \"Basic Information\"."),
                apiUrl(config.getString("apiUrl").strip().replaceFirst("/*$", "/")));
    }

    /**
     * Whether a file may be fetched there with the bot's token: from the API's host or from one below it. The Web API is left
     * out, since a method would run with the bot's rights, and its answer would go to the agent.
     */
    boolean isSlacks(URI address) {
        String host = "." + address.getHost();
        return apiUrl.getScheme().equals(address.getScheme())
                && apiUrl.getPort() == address.getPort()
                && host.endsWith("." + apiUrl.getHost())
                && !address.getPath().contains("/api/");
    }

    private static URI apiUrl(String text) {
        return address(text, "https?")
                .orElseThrow(() -> new SetupException("channels.slack.apiUrl must be an http or https address."));
    }

    static Optional<URI> address(String text, String schemes) {
        try {
            return Optional.of(new URI(text)).filter(uri -> uri.getHost() != null && text.matches(schemes + "://.+"));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    /** @param remedy where the operator gets such a token, as a sentence */
    record Token(String name, String value, String remedy) {
        private static Token read(Config config, String name, String prefix, String remedy) {
            String key = "channels.slack." + name;
            String value = config.hasPath(name) ? config.getString(name).strip() : "";
            if (value.isEmpty()) {
                throw new SetupException(key + " is not set. " + remedy);
            }
            // Only Slack's other kinds are refused, so that a server which stands in for Slack may have its own.
            if (!value.matches("[\\w.-]+") || (value.matches("x(ox.|app)[.-].*") && !value.startsWith(prefix))) {
                throw new SetupException(key + " must be a token that begins with " + prefix + ". " + remedy);
            }
            return new Token(name, value, remedy);
        }

        String refusal(SlackException failure) {
            return "Slack does not accept channels.slack." + name + " (" + failure.error() + ").";
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
