package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.Health;
import jakarta.inject.Named;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Accounts that reloads add to a running cluster, and remove from it. */
class ReloadedAccountsTest extends AccountScenario {
    private static final String WITH_BOT =
            config(OPEN).replace("channels: {", "channels: { bot: { allowFrom: ['*'] },");

    /** The engine builds the adapters, so this is their only way to the test. */
    private static final List<Bot> CONNECTED = new CopyOnWriteArrayList<>();

    @Test
    void anAccountIsConnectedOnceWhenItComesAndItsRepliesWaitWhileItIsAway(@TempDir Path plugin) throws IOException {
        Path services = Files.createDirectories(plugin.resolve("META-INF/services"));
        Files.writeString(services.resolve(ChannelAdapter.class.getName()), Bot.class.getName());
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {plugin.toUri().toURL()}, getClass().getClassLoader())) {
            start(config(OPEN), builder -> builder.classLoader(loader).channel("chat", new RecordingChannel(time)));
            assertThat(CONNECTED).isEmpty();

            reload(WITH_BOT);
            assertThat(CONNECTED).hasSize(1);
            assertThat(b.channels()).containsEntry("bot", new Health.Healthy());
            write(CONNECTED.getFirst(), "user", "x");

            reload(config(OPEN));
            assertThat(CONNECTED).isEmpty();
            assertThat(b.channels()).containsOnlyKeys("chat");
            onA.of("x").answer();

            reload(WITH_BOT);
            assertThat(CONNECTED).singleElement().extracting(Bot::texts).isEqualTo(List.of("re: x"));
        }
    }

    private void reload(String config) {
        Stream.of(a, b).forEach(node -> node.reloads().apply(ConfigFile.parse(config, "laneway.json5")));
        time.settle();
    }

    @Named("bot")
    public static final class Bot extends RecordingChannel {
        public Bot() {
            super(new VirtualTime());
        }

        @Override
        public void start(ChannelContext started) throws Exception {
            super.start(started);
            CONNECTED.add(this);
        }

        @Override
        public void stop() {
            CONNECTED.remove(this);
        }
    }
}
