package dev.laneway.gateway.init;

import dev.laneway.gateway.home.Json5Text;
import dev.laneway.sdk.SetupException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The questions of {@code laneway init}. An answer that cannot be right is asked for again. */
final class Interview {
    private static final String OTHER = "other";
    private static final String NONE = "none";

    /** Whoever answers. */
    interface Person {
        void tell(String text);

        /** Null once the input has ended. */
        @Nullable
        String ask(String prompt, boolean isSecret);
    }

    private record Item(String name, String meaning) {}

    private final Person person;
    private final Map<String, String> environment;

    Interview(Person person, Map<String, String> environment) {
        this.person = person;
        this.environment = environment;
    }

    Choices.Model model() {
        String chosen = choose(
                "Which model is to answer?",
                List.of(
                        new Item("anthropic", "Claude, with an API key"),
                        new Item("openai", "GPT, with an API key"),
                        new Item("ollama", "a model that Ollama serves"),
                        new Item(OTHER, "any server that speaks OpenAI's protocol"),
                        new Item("demo", "no model, only to try Laneway")));
        Provider provider = chosen.equals(OTHER) ? Provider.OPENAI : Provider.valueOf(chosen.toUpperCase(Locale.ROOT));
        if (provider == Provider.DEMO) {
            return Choices.Model.DEMO;
        }
        Optional<String> address = Optional.empty();
        String notAnAddress = "An address begins with http:// or https://, and has no login or query.";
        if (chosen.equals(OTHER)) {
            address = Optional.of(ask(
                    "Its address, such as http://127.0.0.1:8080/v1: ",
                    false,
                    typed -> typed.matches(Choices.ADDRESS),
                    notAnAddress));
        } else if (provider == Provider.OLLAMA) {
            address = given(ask(
                    "Its address, or Enter for this machine: ",
                    false,
                    typed -> typed.isEmpty() || typed.matches(Choices.ADDRESS),
                    notAnAddress));
        }
        String name = ask("The model's name: ", false, typed -> !typed.isEmpty(), "The provider lists the names.");
        Predicate<String> isKey = typed -> typed.matches("\\p{Graph}*");
        String notAKey = "A key has no spaces or special characters. Paste it again.";
        Optional<String> key = Optional.empty();
        if (chosen.equals(OTHER)) {
            key = given(ask("Its API key (not shown), or Enter for none: ", true, isKey, notAKey))
                    .map(Json5Text::literal);
        } else if (provider.keyVariable().isPresent()) {
            key = Optional.of(secret("The API key", provider.keyVariable().get(), isKey, notAKey));
        }
        return new Choices.Model(provider, name, address, key);
    }

    Optional<Choices.Bot> bot() {
        String chosen = choose(
                "Where will people write to it? For WhatsApp, see docs/channels/whatsapp.md afterwards.",
                Stream.concat(
                                Stream.of(Platform.values()).map(each -> new Item(each.id(), each.meaning)),
                                Stream.of(new Item(NONE, "only in the terminal and on the web page")))
                        .toList());
        if (chosen.equals(NONE)) {
            return Optional.empty();
        }
        Platform platform = Platform.valueOf(chosen.toUpperCase(Locale.ROOT));
        Map<String, String> settings = new LinkedHashMap<>();
        for (Token token : Token.of(platform)) {
            settings.put(
                    token.key(),
                    secret(
                            token.description(),
                            token.variable(),
                            typed -> typed.matches(token.form()),
                            "That is not such a token. Paste the whole of it, " + token.origin() + "."));
        }
        if (platform == Platform.SIGNAL) {
            settings.put(
                    "account",
                    ask(
                            "The number that signal-cli has registered or linked: ",
                            false,
                            typed -> typed.matches(Choices.NUMBER),
                            "Write it with its country code and without spaces, as in +15555550100."));
        }
        String admin = ask(
                platform.isBot()
                        ? "Your user id there, to make you an admin, or Enter to pair later: "
                        : "The number that you will write from, to make you an admin: ",
                false,
                typed -> typed.isEmpty() ? platform.isBot() : platform.isUserId(typed),
                "This takes " + platform.kindOfIds + ". A user name will not do, as it can change hands.");
        return Optional.of(new Choices.Bot(
                platform, settings, given(admin).map(platform::userId).stream().toList(), List.of()));
    }

    private String secret(String what, String variable, Predicate<String> isValid, String otherwise) {
        String state = environment.containsKey(variable) ? ", which is set" : "";
        return given(ask(
                        "%s (not shown), or Enter to use $%s%s: ".formatted(what, variable, state),
                        true,
                        typed -> typed.isEmpty() || isValid.test(typed),
                        otherwise))
                .map(Json5Text::literal)
                .orElse(Choices.variable(variable));
    }

    private String choose(String question, List<Item> items) {
        person.tell("\n" + question);
        for (int index = 0; index < items.size(); index++) {
            Item item = items.get(index);
            person.tell("  %d  %-10s %s".formatted(index + 1, item.name, item.meaning));
        }
        while (true) {
            String typed = read("Its number or name: ", false);
            for (int index = 0; index < items.size(); index++) {
                if (typed.equalsIgnoreCase(items.get(index).name) || typed.matches((index + 1) + "[.)]?")) {
                    return items.get(index).name;
                }
            }
            person.tell("Type a number from 1 to " + items.size() + ".");
        }
    }

    private String ask(String prompt, boolean isSecret, Predicate<String> isValid, String otherwise) {
        while (true) {
            String typed = read(prompt, isSecret);
            if (isValid.test(typed)) {
                return typed;
            }
            person.tell(otherwise);
        }
    }

    /** Spaces and quotes come along when an answer is pasted. */
    private String read(String prompt, boolean isSecret) {
        String typed = person.ask(prompt, isSecret);
        if (typed == null) {
            throw new SetupException("\nThe questions were not finished, so nothing was written.");
        }
        return typed.strip().replaceFirst("^([\"'])(.*)\\1$", "$2");
    }

    private static Optional<String> given(String typed) {
        return Optional.of(typed).filter(text -> !text.isEmpty());
    }
}
