package dev.laneway.core.internal.delivery;

import dev.laneway.core.config.Section;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The keys of {@code channels.<id>} that concern what goes out. */
public final class DeliverySettings {
    private final Map<String, Streaming> streaming = new HashMap<>();
    private final Set<String> withoutReceipts = new HashSet<>();

    public DeliverySettings(Section root) {
        Section channels = root.section("channels");
        for (String id : channels.keys()) {
            Section channel = channels.section(id);
            channel.choice("streaming", Streaming.class).ifPresent(mode -> streaming.put(id, mode));
            if (!channel.flag("receipts").orElse(true)) {
                withoutReceipts.add(id);
            }
        }
    }

    Streaming streaming(String channel) {
        return streaming.getOrDefault(channel, Streaming.OFF);
    }

    boolean hasReceipts(String channel) {
        return !withoutReceipts.contains(channel);
    }
}
