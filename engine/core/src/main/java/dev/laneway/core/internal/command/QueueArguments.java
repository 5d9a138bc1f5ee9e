package dev.laneway.core.internal.command;

import dev.laneway.core.internal.config.Durations;
import dev.laneway.core.internal.config.Nearest;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.QueueOverride;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what follows {@code /queue}: a mode and options in any order, then perhaps a message. */
final class QueueArguments {
    private static final String SPACE = CommandParser.SPACE;
    private static final String NOT_SPACE = "[^" + SPACE + "]";
    private static final Pattern WORD = Pattern.compile("(" + NOT_SPACE + "++)" + SPACE + "*+");
    private static final String NAME = "(mode|debounce|debouncems|cap|drop)" + SPACE + "*+[:=]";

    /** A unit may stand apart from its number where it cannot be the first word of a message. */
    private static final String NUMBER_AND_UNIT =
            "[\\d.]++ ++(?:ms|[smhd]),?(?=" + SPACE + "*+$|" + SPACE + "++[a-z]++[:=])";

    private static final Pattern OPTION = Pattern.compile(
            NAME + SPACE + "*+(" + NUMBER_AND_UNIT + "|" + NOT_SPACE + "*+)" + SPACE + "*+", Pattern.CASE_INSENSITIVE);
    private static final Pattern LIKE_AN_OPTION = Pattern.compile("([a-z]{2,12})[:=].+");
    private static final Pattern WITHOUT_A_COLON = Pattern.compile(
            "(?:debounce|cap)" + SPACE + "++\\d|drop" + SPACE + "++(?:old|new|summarize)" + SPACE + "*+$",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern WHOLE_NUMBER = Pattern.compile("[+-]?\\d{1,18}");
    private static final Pattern MESSAGE_ID = Pattern.compile("#?(\\d{1,18})" + SPACE + "*");
    private static final List<String> OPTIONS = List.of("debounce", "cap", "drop");
    private static final List<String> MODES =
            Arrays.stream(Mode.values()).map(Mode::id).toList();

    private final String text;
    private int at;
    private QueueOverride settings = QueueOverride.NONE;
    private boolean capIgnored;

    QueueArguments(String text) {
        this.text = text;
    }

    Command parse(boolean hasFiles) {
        Matcher first = WORD.matcher(text);
        if (!first.lookingAt()) {
            return Command.Bare.SHOW_SETTINGS;
        }
        String rest = text.substring(first.end());
        return switch (first.group(1).toLowerCase(Locale.ROOT)) {
            case "default", "reset" -> alone(Command.Bare.RESET_SETTINGS, first.group(1), rest);
            case "list" -> alone(Command.Bare.LIST, first.group(1), rest);
            case "cancel" -> cancel(rest);
            default -> settings(hasFiles);
        };
    }

    private static Command alone(Command command, String word, String rest) {
        return rest.isEmpty() ? command : invalid("/queue " + word + " takes nothing after it.");
    }

    private static Command cancel(String rest) {
        Matcher id = MESSAGE_ID.matcher(rest);
        return id.matches()
                ? new Command.CancelOne(Long.parseLong(id.group(1)))
                : new Command.Invalid("`/queue cancel <id>` needs one id, as /queue list shows them.");
    }

    private Command settings(boolean hasFiles) {
        Matcher option = OPTION.matcher(text);
        Matcher word = WORD.matcher(text);
        while (at < text.length()) {
            String problem;
            if (option.region(at, text.length()).lookingAt()) {
                problem = set(option.group(1).toLowerCase(Locale.ROOT), bare(option.group(2)));
                at = option.end();
            } else if (word.region(at, text.length()).lookingAt()) {
                String bare = bare(word.group(1)).toLowerCase(Locale.ROOT);
                if (settings.mode() == null && mode(bare).isPresent()) {
                    problem = set("mode", bare);
                    at = word.end();
                } else {
                    problem = typo(bare, word.end() == text.length());
                    if (problem == null) {
                        break;
                    }
                }
            } else {
                break;
            }
            if (problem != null) {
                return invalid(problem);
            }
        }
        return at == text.length() && !hasFiles
                ? new Command.Configure(settings, capIgnored)
                : new Command.Prompt(text.substring(at), settings, true, capIgnored);
    }

    /** A mistyped setting must not pass for the start of a message, or it would start a run. */
    private @Nullable String typo(String word, boolean last) {
        if (WITHOUT_A_COLON.matcher(text).region(at, text.length()).lookingAt()) {
            return quote(word) + " needs a colon before its value.";
        }
        Matcher option = LIKE_AN_OPTION.matcher(word);
        if (option.matches() && (at == 0 || Nearest.of(option.group(1), OPTIONS).isPresent())) {
            return quote(option.group(1)) + " is not an option.";
        }
        boolean meantAsMode = at == 0
                || (settings.mode() == null
                        && last
                        && word.length() < 16
                        && Nearest.of(word, MODES).isPresent());
        return meantAsMode ? notAMode(word) : null;
    }

    /** Returns what is wrong with the value, if anything is. */
    private @Nullable String set(String option, String value) {
        switch (option) {
            case "mode" -> {
                Optional<Mode> mode = mode(value);
                if (mode.isEmpty()) {
                    return notAMode(value);
                }
                settings = QueueOverride.of(mode.get()).over(settings);
            }
            case "cap" -> {
                if (!WHOLE_NUMBER.matcher(value).matches() || Long.parseLong(value) > Limits.CAP) {
                    return quote(value) + " is not a cap: give a whole number up to " + Limits.CAP + ".";
                }
                long cap = Long.parseLong(value);
                capIgnored = cap < 1;
                settings = capIgnored ? settings : new QueueOverride(null, null, (int) cap, null).over(settings);
            }
            case "drop" -> settings = new QueueOverride(null, null, null, value).over(settings);
            default -> {
                Optional<Duration> window = Durations.parse(value).filter(it -> it.compareTo(Limits.DEBOUNCE) <= 0);
                if (window.isEmpty()) {
                    return quote(value) + " is not a duration of up to 7 days, such as 500, 500ms, 0.5s, 2m, 1h or 1d.";
                }
                settings = new QueueOverride(null, window.get(), null, null).over(settings);
            }
        }
        return null;
    }

    private static Optional<Mode> mode(String word) {
        return Mode.parse(word.replace("-", ""));
    }

    /** People put commas between options. */
    private static String bare(String word) {
        return word.endsWith(",") ? word.substring(0, word.length() - 1) : word;
    }

    private static String notAMode(String word) {
        return quote(word) + " is not a mode.";
    }

    private static String quote(String typed) {
        return CommandReplies.quote(typed);
    }

    private static Command invalid(String problem) {
        return new Command.Invalid(CommandReplies.invalid(problem));
    }
}
