package dev.laneway.gateway.openclaw;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The agents, from {@code agents.entries} or from the older {@code agents.list}. All run on the runtime llm. */
final class Agents {
    static final String MAIN = "main";
    static final String ID = "[a-z0-9][a-z0-9_-]{0,63}";

    private final Source section;
    private final Map<String, Source> entries = new LinkedHashMap<>();

    Agents(Source root) {
        section = root.at("agents");
        section.at("entries").members().forEach(entry -> add(id(entry.name()), entry));
        section.at("list")
                .elements()
                .forEach(entry -> add(id(entry.at("id").use().word()), entry));
    }

    /** OpenClaw's ids have no letter case. */
    static String id(String written) {
        return written.strip().toLowerCase(Locale.ROOT);
    }

    boolean has(String id) {
        return entries.containsKey(id) || (entries.isEmpty() && id.equals(MAIN));
    }

    /** The agent that answers where no binding matches, if any does. */
    Optional<String> fallback() {
        if (section.at("entries").members().size()
                        + section.at("list").elements().size()
                <= 1) {
            return Optional.of(entries.keySet().stream().findFirst().orElse(MAIN));
        }
        if (section.at("ownership").use().word().equals("explicit")) {
            return Optional.empty();
        }
        return entries.entrySet().stream()
                .filter(entry -> entry.getValue().at("default").word().equals("true"))
                .map(Map.Entry::getKey)
                .findFirst()
                .or(() -> entries.keySet().stream()
                        .findFirst()
                        .filter(unused -> section.at("list").exists()));
    }

    void writeTo(Target root, Models models) {
        Source shared = section.at("defaults", "model");
        Source ofMain = Source.first(
                entries.getOrDefault(MAIN, section.at("entries", MAIN)).at("model"), shared);
        Source base = Source.first(
                ofMain,
                entries.values().stream()
                        .map(entry -> entry.at("model"))
                        .filter(Source::exists)
                        .findFirst()
                        .orElse(ofMain));
        Map<String, ?> inherited = models.settings(base);
        inherited.forEach(root.at("runtimes", "llm")::put);
        entries.forEach((id, entry) -> {
            if (!id.equals(MAIN)) {
                Target agent = root.at("agents", "entries", id).put("runtime", "llm");
                Map<String, ?> own = models.settings(Source.first(entry.at("model"), shared, base));
                if (!own.equals(inherited)) {
                    Models.over(inherited, own).forEach(agent.at("settings")::put);
                }
            }
        });
    }

    private void add(String id, Source entry) {
        if (!id.matches(ID) || entries.putIfAbsent(id, entry) != null) {
            entry.leaveOut("an agent needs an id of its own, in letters, digits, - and _");
            return;
        }
        entry.use().at("default").use();
        entry.at("runtime").leaveOut("the agent runs on llm; Codex and ACP agents are set up under runtimes");
    }
}
