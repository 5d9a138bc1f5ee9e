package dev.laneway.core.scenario;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.laneway.core.api.Reloads;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.StateDirectory;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A scenario with the runtime {@code voice} and the channel {@code bot}, which the engine builds from their settings. */
abstract class TeamScenario extends Scenario {
    /** The engine builds the extensions, so this is their only way to the test. */
    private static volatile TeamScenario current;

    /** The word of the instance that ran each prompt last. */
    final Map<String, String> ranOn = new ConcurrentHashMap<>();

    /** The instances of the runtime that are open. */
    final List<Voice> voices = new CopyOnWriteArrayList<>();

    /** The adapter that was started last, by token. */
    final Map<String, Bot> bots = new ConcurrentHashMap<>();

    /** Whether runs answer at once, with their instance's word and their text. */
    volatile boolean answersAtOnce;

    private URLClassLoader plugins;

    @BeforeEach
    void providePlugins(@TempDir Path directory) throws IOException {
        current = this;
        Path services = Files.createDirectories(directory.resolve("META-INF/services"));
        Files.writeString(services.resolve(AgentRuntime.class.getName()), Voice.class.getName());
        Files.writeString(services.resolve(ChannelAdapter.class.getName()), Bot.class.getName());
        Files.writeString(directory.resolve("reference.conf"), """
                runtimes.voice { word = plain, apiKey = null, baseUrl = null, preload = true, tools."*" = null }
                runtimes.voice.servers."*" { url = null, timeout = 1, headers."*" = null }
                runtimes.voice { provider = null, fallbacks = [] }
                channels.bot { botToken = null, account = null, command = null, webhookUrl = null, apiUrl = usual, clients."*".token = null }
                channels.bot { passphrase = null, smtpPass = null, bypass = null, headers."*" = null, logins = [], tokens = [] }
                """);
        plugins = new URLClassLoader(
                new URL[] {directory.toUri().toURL()}, getClass().getClassLoader());
        with(builder -> builder.classLoader(plugins).defaultRuntimes("voice", "held"));
    }

    @AfterEach
    void closePlugins() throws IOException {
        plugins.close();
    }

    /** The keys of a configuration in which each message gets a turn of its own at once. */
    static String team(String keys) {
        return "{ messages: { queue: { mode: 'followup', debounceMs: 0, cap: 1000 } },"
                + (keys.contains("runtimes:") ? "\n" : " runtimes: { voice: {} },\n") + keys + " }";
    }

    void startTeam(String keys) {
        startClosed(team(keys));
    }

    Reloads.Report reload(String keys) {
        Reloads.Report report = laneway.reloads().apply(ConfigFile.parse(team(keys), "laneway.json5"));
        time.settle();
        return report;
    }

    Bot bot(String token) {
        time.settle();
        return requireNonNull(bots.get(token), () -> "No bot has the token " + token);
    }

    Voice voice(String word) {
        return voices.stream().filter(it -> it.word.equals(word)).findAny().orElseThrow();
    }

    Admission write(String token, String sender, String text) {
        return deliver(token, InboundMessage.direct(UUID.randomUUID().toString(), sender, Sender.of(sender)), text);
    }

    Admission writeInGroup(String token, String group, String sender, String text) {
        return deliver(token, InboundMessage.group(UUID.randomUUID().toString(), group, Sender.of(sender), true), text);
    }

    Admission deliver(String token, InboundMessage.Builder message, String text) {
        Admission admission = bot(token).receive(message.text(text).build());
        time.settle();
        return admission;
    }

    @Named("voice")
    static final class Voice implements AgentRuntime {
        final Config config;
        final Path state;
        final String word;
        private final TeamScenario scenario = current;

        @Inject
        Voice(@PluginConfig Config config, @StateDirectory Path state) {
            this.config = config;
            this.state = state;
            word = config.getString("word");
            if (word.equals("wrong")) {
                throw new SetupException("Choose another word.");
            }
            scenario.voices.add(this);
        }

        @Override
        public RunResult run(Turn turn) throws Exception {
            String text = turn.messages().getFirst().text();
            scenario.ranOn.put(text, word);
            return scenario.answersAtOnce
                    ? RunResult.answer(word + " " + text)
                    : scenario.agent.runtime().run(turn);
        }

        @Override
        public void close() {
            scenario.voices.remove(this);
        }
    }

    @Named("bot")
    static final class Bot extends RecordingChannel {
        final Config config;
        private final String token;
        private final TeamScenario scenario = current;

        @Inject
        Bot(@PluginConfig Config config) {
            super(current.time);
            this.config = config;
            token = config.getString(config.hasPath("command") ? "command" : "botToken");
        }

        @Override
        public void start(ChannelContext started) throws Exception {
            super.start(started);
            scenario.bots.put(token, this);
        }
    }
}
