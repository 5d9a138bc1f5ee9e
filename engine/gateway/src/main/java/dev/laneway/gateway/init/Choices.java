package dev.laneway.gateway.init;

import dev.laneway.gateway.home.Json5Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a first configuration says. A key or a token is held as the file is to have it, so it may be a reference. */
record Choices(Model model, Optional<Bot> bot) {
    static final String ADDRESS = "(?i)https?://[^\\s/?#@]+(/[^\\s?#]*)?";
    static final String NUMBER = "\\+[1-9]\\d{5,14}";

    record Model(Provider provider, String name, Optional<String> baseUrl, Optional<String> apiKey) {
        static final Model DEMO = new Model(Provider.DEMO, "", Optional.empty(), Optional.empty());
    }

    /** @param settings the keys of the platform's own, such as its tokens */
    record Bot(Platform platform, Map<String, String> settings, List<String> admins, List<String> allowFrom) {}

    static String variable(String name) {
        return "${" + name + "}";
    }

    String text() {
        Map<String, Object> settings = new LinkedHashMap<>();
        if (model.provider == Provider.DEMO) {
            settings.put("agents", Map.of("defaults", Map.of("runtime", "demo")));
        } else {
            Map<String, Object> llm = new LinkedHashMap<>();
            llm.put("provider", model.provider.id());
            llm.put("model", Json5Text.literal(model.name));
            model.baseUrl.ifPresent(address -> llm.put("baseUrl", Json5Text.literal(address)));
            model.apiKey.ifPresent(key -> llm.put("apiKey", key));
            settings.put("runtimes", Map.of("llm", llm));
        }
        bot.ifPresent(chosen -> {
            Map<String, Object> channel = new LinkedHashMap<>(chosen.settings);
            channel.put("admins", chosen.admins);
            channel.put("allowFrom", chosen.allowFrom);
            settings.put("channels", Map.of(chosen.platform.id(), channel));
        });
        return "// Laneway's configuration. After an edit, run laneway doctor, and laneway reload if a gateway runs.\n"
                + Json5Text.of(settings);
    }

    @Override
    public String toString() {
        return "the choices of laneway init";
    }
}
