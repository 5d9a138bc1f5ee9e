package dev.laneway.plugins.discord.fake;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The rules for slash commands and buttons: a valid menu, one acknowledgement within three seconds, and only then an answer. */
final class CommandDesk {
    private static final int DEFERRED_UPDATE = 6;

    private final Map<String, Instant> unacknowledged = new HashMap<>();
    private final Map<String, String> notes = new HashMap<>();
    private final Set<String> presses = new HashSet<>();
    private List<String> menu = List.of();

    synchronized List<String> menu() {
        return menu;
    }

    synchronized Optional<String> note(String token) {
        return Optional.ofNullable(notes.get(token));
    }

    synchronized void open(String token) {
        unacknowledged.put(token, Instant.now());
    }

    synchronized void openPress(String token) {
        open(token);
        presses.add(token);
    }

    synchronized int unacknowledged() {
        return unacknowledged.size();
    }

    synchronized JsonNode register(Call call) {
        requireOurApplication(call);
        List<String> names = new ArrayList<>();
        for (JsonNode command : call.body()) {
            names.add(command.path("name").asString(""));
            boolean valid = names.getLast().matches("[-_a-z0-9]{1,32}")
                    && command.path("description").asString("").matches(".{1,100}");
            Refusal.unless(valid, 400, 50035, "Invalid Form Body: command");
        }
        menu = List.copyOf(names);
        return call.body();
    }

    synchronized void acknowledge(Call call) {
        String token = call.ids().getFirst();
        Instant opened = unacknowledged.remove(token);
        Refusal.unless(opened != null && opened.plusSeconds(3).isAfter(call.time()), 404, 10062, "Unknown interaction");
        int type = call.body().path("type").asInt(0);
        boolean silent = type == DEFERRED_UPDATE && presses.contains(token);
        Refusal.unless(silent || type == 4 || type == 5, 400, 50035, "Invalid Form Body: type");
        if (!silent) {
            notes.put(token, call.body().at("/data/content").asString(FakeDiscord.THINKING));
        }
    }

    synchronized void answer(Call call, String content) {
        requireOurApplication(call);
        Refusal.unless(notes.replace(call.ids().get(1), content) != null, 404, 10015, "Unknown Webhook");
    }

    private static void requireOurApplication(Call call) {
        Refusal.unless(call.ids().getFirst().equals(FakeDiscord.APPLICATION_ID), 404, 10002, "Unknown Application");
    }
}
