package dev.laneway.gateway.openclaw;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The people whom a list lets in: some ids, and perhaps everybody else. */
record Senders(List<String> ids, boolean isEverybody) {
    static final Senders NOBODY = new Senders(List.of(), false);
    static final Senders EVERYBODY = new Senders(List.of(), true);

    private static final String GROUP = "accessGroup:";
    private static final String ID = "(\\d+|\\$\\{[A-Z_][A-Z0-9_]*})";
    private static final Pattern TELEGRAM = Pattern.compile("(?:(?i)telegram:|tg:)?" + ID);
    private static final Pattern DISCORD = Pattern.compile("(?:(?i)discord:|user:|<@!?)?" + ID + ">?");
    private static final Map<String, Pattern> FORMS = Map.of(
            "telegram", TELEGRAM,
            "discord", DISCORD,
            "slack", Pattern.compile("(?:(?i)slack:|user:|<@)?([UW][A-Z0-9]{8,})>?"),
            "signal", Pattern.compile("(?:signal:)?(?:uuid:)?(\\+\\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"),
            "imessage", Pattern.compile("(?:imessage:)?(\\+\\d+|[\\w.+-]+@[\\w.-]+)"));

    /** Reads one of OpenClaw's lists. An entry that is no plain id lets nobody in. */
    static Senders in(Source list, String channel, Source root) {
        List<Source> entries = new ArrayList<>();
        boolean isEverybody = false;
        for (Source entry : list.use().elements()) {
            String text = entry.peek().orElse("").strip();
            Source group = root.at("accessGroups", text.startsWith(GROUP) ? text.substring(GROUP.length()) : "");
            if (text.equals("*")) {
                entry.use();
                isEverybody = true;
            } else if (text.startsWith(GROUP) && group.at("type").word().equals("message.senders")) {
                entry.use();
                group.at("type").use();
                entries.addAll(group.at("members", channel).elements());
                entries.addAll(group.at("members", "*").elements());
            } else {
                entries.add(entry);
            }
        }
        return new Senders(
                entries.stream()
                        .flatMap(entry -> id(entry, channel).stream())
                        .distinct()
                        .toList(),
                isEverybody);
    }

    /** Those whom both let in. */
    Senders and(Senders other) {
        if (isEverybody || other.isEverybody) {
            return other.isEverybody ? this : other;
        }
        return new Senders(ids.stream().filter(Set.copyOf(other.ids)::contains).toList(), false);
    }

    /** A list cannot say "everybody but", so that leaves only those who are named. */
    Senders without(String id) {
        return new Senders(ids.stream().filter(other -> !other.equals(id)).toList(), false);
    }

    Senders onlyThoseNamed() {
        return new Senders(ids, false);
    }

    List<String> toList() {
        return isEverybody ? List.of("*") : ids;
    }

    private static Optional<String> id(Source entry, String channel) {
        Matcher id = requireNonNull(FORMS.get(channel))
                .matcher(entry.peek().orElse("").strip());
        if (!id.matches()) {
            entry.leaveOut("Laneway lets people in only by their ids, and not by their names");
            return Optional.empty();
        }
        entry.use();
        // The channel gives an address in lower case.
        return Optional.of(channel.equals("imessage") ? id.group(1).toLowerCase(Locale.ROOT) : id.group(1));
    }
}
