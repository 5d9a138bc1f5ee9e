package dev.laneway.gateway.openclaw;

import dev.laneway.gateway.home.Json5Text;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns OpenClaw's ways of naming a secret into Laneway's. It reads neither the environment nor a secret's file. */
final class Secrets {
    private static final String NAME = "[A-Z_][A-Z0-9_]*";
    private static final Pattern VARIABLE = Pattern.compile("(?<!\\$)\\$\\{(" + NAME + ")}");

    private final Source root;
    private final Path directory;

    /** @param directory that of OpenClaw's file */
    Secrets(Source root, Path directory) {
        this.root = root;
        this.directory = directory;
    }

    /** A key that holds a secret, a variable or one of OpenClaw's references. */
    Optional<String> of(Source key) {
        if (!key.isSection()) {
            return key.text().map(text -> text.matches("\\$" + NAME) ? variable(text.substring(1)) : fillIn(text));
        }
        String id = key.at("id").peek().orElse("");
        Source provider =
                root.at("secrets", "providers", key.at("provider").peek().orElse("default"));
        Optional<String> reference = switch (key.at("source").word()) {
            case "env" -> Optional.of(id).filter(name -> name.matches(NAME)).map(this::variable);
            case "file" ->
                provider.at("mode").word().equals("singlevalue") ? file(provider.at("path")) : Optional.empty();
            default -> Optional.empty();
        };
        if (reference.isPresent()) {
            key.all().forEach(Source::use);
        } else {
            key.leaveOut("Laneway reads a secret only from a variable, or from a file that holds nothing else");
        }
        return reference;
    }

    /** A key that names a secret's file. */
    Optional<String> file(Source key) {
        return key.text(path -> !path.isEmpty()
                        && !VARIABLE.matcher(path).replaceAll("").matches("(?s).*[{}].*"))
                .map(path -> path.matches("(?s)(/|~/|\\$\\{).*") ? path : directory + "/" + path)
                .map(path -> "${file:" + path + "}");
    }

    /** A variable, or its value if OpenClaw's file defines it, since Laneway's file cannot. */
    String variable(String name) {
        return fillIn("${" + name + "}");
    }

    String fillIn(String text) {
        return VARIABLE.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(
                        Source.first(root.at("env", "vars", match.group(1)), root.at("env", match.group(1)))
                                .text()
                                .map(value -> Json5Text.literal(value.replace("$${", "${")))
                                .orElse(match.group())));
    }
}
