package dev.laneway.core.internal.delivery;

import dev.laneway.core.config.Section;
import dev.laneway.core.message.Requester;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The keys of {@code channels.<id>} that concern what goes out. */
public final class DeliverySettings {
    private final Map<String, Streaming> streaming = new HashMap<>();
    private final Set<String> withoutReceipts = new HashSet<>();
    private final Map<String, Set<String>> admins = new TreeMap<>();

    public DeliverySettings(Section root) {
        Section channels = root.section("channels");
        for (String id : channels.keys()) {
            Section channel = channels.section(id);
            channel.choice("streaming", Streaming.class).ifPresent(mode -> streaming.put(id, mode));
            if (!channel.flag("receipts").orElse(true)) {
                withoutReceipts.add(id);
            }
            if (!channel.texts("admins").isEmpty()) {
                admins.put(
                        id,
                        channel.texts("admins").stream()
                                .map(admin -> Requester.of(id, admin, true).owner())
                                .collect(Collectors.toUnmodifiableSet()));
            }
        }
    }

    /** Each channel's admins, as {@link Requester#owner()} names them. */
    public Map<String, Set<String>> admins() {
        return Collections.unmodifiableMap(admins);
    }

    Streaming streaming(String channel) {
        return streaming.getOrDefault(channel, Streaming.OFF);
    }

    boolean hasReceipts(String channel) {
        return !withoutReceipts.contains(channel);
    }
}
