package dev.laneway.gateway.init;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The answers to {@code laneway init} as options. None takes a secret itself, since other users can read a command
 * line. A wrong one is an {@link IllegalArgumentException} that says what to type.
 */
final class Flags {
    @Option(
            names = "--model",
            paramLabel = "PROVIDER/NAME",
            description = "The model, from anthropic, openai or ollama; or demo. With it, nothing is asked.")
    private @Nullable String model;

    @Option(names = "--base-url", paramLabel = "URL", description = "The model's server, if not the provider's own.")
    private @Nullable String baseUrl;

    @Option(names = "--api-key-env", paramLabel = "NAME", description = "The variable that holds the model's key.")
    private @Nullable String keyVariable;

    @Option(names = "--api-key-file", paramLabel = "FILE", description = "Or the file that holds it.")
    private @Nullable Path keyFile;

    @Option(
            names = "--channel",
            paramLabel = "ID",
            description = "telegram, discord, slack, signal, imessage, or by default none.")
    private @Nullable String channel;

    @Option(
            names = "--bot-token-env",
            paramLabel = "NAME",
            description = "The variable that holds the bot's token, if not one such as TELEGRAM_BOT_TOKEN.")
    private @Nullable String tokenVariable;

    @Option(names = "--bot-token-file", paramLabel = "FILE", description = "Or the file that holds it.")
    private @Nullable Path tokenFile;

    @Option(
            names = "--app-token-env",
            paramLabel = "NAME",
            description = "The variable that holds Slack's app-level token, if not SLACK_APP_TOKEN.")
    private @Nullable String appTokenVariable;

    @Option(names = "--app-token-file", paramLabel = "FILE", description = "Or the file that holds it.")
    private @Nullable Path appTokenFile;

    @Option(names = "--account", paramLabel = "NUMBER", description = "The Signal account's own number.")
    private @Nullable String account;

    @Option(names = "--admin", paramLabel = "ID", split = ",", description = "The user ids of the admins.")
    private List<String> admins = new ArrayList<>();

    @Option(names = "--allow", paramLabel = "ID", split = ",", description = "The user ids of others who may write.")
    private List<String> allowed = new ArrayList<>();

    /** Empty if the model is still to be asked for. */
    Optional<Choices.Model> model() {
        if (model == null || model.strip().equalsIgnoreCase(Provider.DEMO.id())) {
            if (baseUrl != null || keyVariable != null || keyFile != null) {
                throw new IllegalArgumentException("--base-url and --api-key-* need --model PROVIDER/NAME.");
            }
            return model == null ? Optional.empty() : Optional.of(Choices.Model.DEMO);
        }
        String[] parts = model.strip().split("/", 2);
        Provider provider = Stream.of(Provider.values())
                .filter(each -> each != Provider.DEMO && each.id().equalsIgnoreCase(parts[0]))
                .filter(each -> parts.length == 2 && !parts[1].isBlank())
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException(
                        "--model takes anthropic/NAME, openai/NAME, ollama/NAME or demo. For any other service, give"
                                + " openai/NAME and its --base-url."));
        Optional<String> address = Optional.ofNullable(baseUrl).map(String::strip);
        if (address.filter(typed -> !typed.matches(Choices.ADDRESS)).isPresent()) {
            throw new IllegalArgumentException("--base-url takes an address such as http://127.0.0.1:8080/v1.");
        }
        // The provider's variable is for its own service. Nobody has said that another server may have that key.
        Optional<String> key = secret("--api-key", keyVariable, keyFile)
                .or(() -> provider.keyVariable()
                        .filter(unused -> address.isEmpty())
                        .map(Choices::variable));
        return Optional.of(new Choices.Model(provider, parts[1].strip(), address, key));
    }

    boolean namesChannel() {
        return channel != null;
    }

    Optional<Choices.Bot> bot() {
        String named = channel == null ? "none" : channel.strip();
        Map<String, String> given = new LinkedHashMap<>();
        secret("--bot-token", tokenVariable, tokenFile).ifPresent(token -> given.put(Token.BOT, token));
        secret("--app-token", appTokenVariable, appTokenFile).ifPresent(token -> given.put(Token.APP, token));
        if (named.equalsIgnoreCase("none")) {
            if (!given.isEmpty() || account != null || !admins.isEmpty() || !allowed.isEmpty()) {
                throw new IllegalArgumentException("The tokens, --account, --admin and --allow need a --channel.");
            }
            return Optional.empty();
        }
        Platform platform = Stream.of(Platform.values())
                .filter(each -> each.id().equalsIgnoreCase(named))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("--channel takes telegram, discord, slack, signal,"
                        + " imessage or none. WhatsApp needs a public address first: see docs/channels/whatsapp.md."));
        if (!platform.isBot() && admins.isEmpty() && allowed.isEmpty()) {
            throw new IllegalArgumentException("Nobody can pair on " + platform.id() + ", so give --admin or --allow.");
        }
        return Optional.of(new Choices.Bot(
                platform,
                settings(platform, given),
                ids("--admin", admins, platform),
                ids("--allow", allowed, platform)));
    }

    private Map<String, String> settings(Platform platform, Map<String, String> tokens) {
        Map<String, String> settings = new LinkedHashMap<>();
        Token.of(platform)
                .forEach(token -> settings.put(
                        token.key(), tokens.getOrDefault(token.key(), Choices.variable(token.variable()))));
        if (!settings.keySet().containsAll(tokens.keySet())) {
            throw new IllegalArgumentException("The channel " + platform.id() + " has no such token.");
        }
        if (platform == Platform.SIGNAL && account != null && account.strip().matches(Choices.NUMBER)) {
            settings.put("account", account.strip());
        } else if (platform == Platform.SIGNAL || account != null) {
            throw new IllegalArgumentException(
                    "--channel signal and --account go together, as in --account +15555550100.");
        }
        return settings;
    }

    private static List<String> ids(String option, List<String> typed, Platform platform) {
        List<String> ids = typed.stream()
                .map(String::strip)
                .map(platform::userId)
                .distinct()
                .toList();
        if (!ids.stream().allMatch(platform::isUserId)) {
            throw new IllegalArgumentException(
                    option + " takes " + platform.kindOfIds + ". A user name can change hands.");
        }
        return ids;
    }

    /** What was typed is never quoted, since it may be the secret itself. */
    private static Optional<String> secret(String option, @Nullable String variable, @Nullable Path file) {
        if (variable != null && file != null) {
            throw new IllegalArgumentException("Give " + option + "-env or " + option + "-file, not both.");
        }
        if (file != null) {
            String path = file.toAbsolutePath().normalize().toString();
            if (path.contains("{") || path.contains("}")) {
                throw new IllegalArgumentException(option + "-file cannot name a path that holds { or }.");
            }
            return Optional.of("${file:" + path + "}");
        }
        if (variable != null && !variable.matches("[A-Za-z_]\\w*")) {
            throw new IllegalArgumentException(option + "-env takes a variable's name, with no $, and not its value.");
        }
        return Optional.ofNullable(variable).map(Choices::variable);
    }
}
