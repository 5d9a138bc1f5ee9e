package dev.laneway.core.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
    private static final Schema SCHEMA = Schema.of(ConfigFactory.parseString("""
                    queue { cap = 20, label = "x", quiet = false, mode = null, byChannel."*" = null }
                    jobs = [{ name = null, tries = 3 }]
                    channels."*" { allowFrom = [], streaming = "off" }
                    """))
            .with("channels", "telegram", ConfigFactory.parseString("channels.telegram.botToken = null, stray = 1"))
            .with("runtimes", "demo", ConfigFactory.empty())
            .with("runtimes", "agent", ConfigFactory.parseString("""
                    runtimes.agent { spares = [], servers."*" { headers."*" = null, allow = null } }"""));

    private static Config user(String json5) {
        return ConfigFile.parse(json5, "my.json5");
    }

    @Test
    void fillsInDefaultsAndWildcards() {
        Config config = SCHEMA.apply(user("""
                { queue: { cap: null, label: 5, quiet: 'True', byChannel: { irc: 'collect' } }, jobs: [{ name: 'a' }],
                  channels: { telegram: { botToken: 't', allowFrom: 4711 }, later: { key: 1 } } }"""));
        assertThat(config.getInt("queue.cap")).isEqualTo(20);
        assertThat(config.getString("queue.label")).isEqualTo("5");
        assertThat(config.getBoolean("queue.quiet")).isTrue();
        assertThat(config.getObject("queue.byChannel").keySet()).containsExactly("irc");
        assertThat(config.getList("jobs").unwrapped()).containsExactly(Map.of("name", "a", "tries", 3));
        assertThat(config.getObject("channels").unwrapped())
                .isEqualTo(Map.of(
                        "telegram", Map.of("botToken", "t", "allowFrom", List.of(4711), "streaming", "off"),
                        "later", Map.of("key", 1, "allowFrom", List.of(), "streaming", "off")));
        assertThat(SCHEMA.apply(user("")).getList("jobs")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"laneway.json5", "laneway.conf"})
    void aListMayMixTextsAndSectionsWithVariablesInBoth(String name, @TempDir Path home) throws IOException {
        Path file = Files.writeString(home.resolve(name), """
                { runtimes: { agent: { spares: ["a/${MODEL}", { model: "b", key: "${KEY}", tokens: 9 }] } } }""");

        Config config = SCHEMA.apply(ConfigFile.read(file, Map.of("MODEL", "small", "KEY", "s3")));

        assertThat(config.getList("runtimes.agent.spares").unwrapped())
                .containsExactly("a/small", Map.of("model", "b", "key", "s3", "tokens", 9));
    }

    @Test
    void anEmptyListDiffersFromAnAbsentOneIfTheKeyHasNoDefault() {
        Config config = SCHEMA.apply(user("{ runtimes: { agent: { servers: { a: { allow: [] }, b: {} } } } }"));

        assertThat(config.getStringList("runtimes.agent.servers.a.allow")).isEmpty();
        assertThat(config.hasPath("runtimes.agent.servers.b.allow")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            { qeuue: {} }                                 | qeuue is not a known key. Did you mean queue?
            { stray: 1 }                                  | stray is not a known key. The valid keys there are channels,
            { 'queue.cap': 1 }                            | A dot does not nest keys
            { channels: { telegram: { bottoken: 's3' } } } | Did you mean channels.telegram.botToken?
            { channels: { telegram: 's3' } }              | channels.telegram must be a section in { }, not text
            { channels: { later: { allowFrom: {} } } }    | channels.later.allowFrom must be a list
            { runtimes: { demo: { a: 1 } } }              | runtimes.demo takes no keys
            { queue: { cap: 'many' } }                    | queue.cap must be a number
            { queue: { quiet: 2 } }                       | queue.quiet must be true or false
            { queue: { label: ['s3'] } }                  | queue.label must be text, not a list
            { queue: { mode: { a: 's3' } } }              | queue.mode must be text or a number
            { jobs: [{}, { nmae: 's3' }] }                | Did you mean jobs[1].name?
            { runtimes: { agent: { spares: [['s3']] } } } | spares[0] must be text or a number, not a list
            { runtimes: { agent: { spares: { key: 's3' } } } } | spares must be a list in [ ], not a section
            { runtimes: { agent: { servers: { a: { headers: 's3' } } } } } | headers must be a section in { }, not text
            { runtimes: { agent: { servers: { a: { headers: { K: { v: 's3' } } } } } } } | headers.K must be text
            """)
    void refusesWrongKeysAndTypes(String json5, String expected) {
        assertThatThrownBy(() -> SCHEMA.apply(user(json5)))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith("my.json5: 1: ")
                .hasMessageContaining(expected)
                .hasMessageNotContaining("s3");
    }

    @Test
    void anUndeclaredSectionIsATypingErrorAWarningOrAnEmbeddedChannel() {
        Config typo = user("{ channels: { telegarm: { botToken: 't' } } }");
        assertThatThrownBy(() -> SCHEMA.undeclaredSections(typo, Set.of()))
                .hasMessageContaining("Did you mean channels.telegram?");
        assertThat(SCHEMA.undeclaredSections(typo, Set.of("telegarm"))).hasSize(1);
        assertThat(SCHEMA.undeclaredSections(
                        user("{ channels: { mine: { allowFrom: [] }, irc: { host: 'h' } }, runtimes: { x: {} } }"),
                        Set.of()))
                .containsExactly(
                        "my.json5: 1: channels.irc is not provided by any plugin that is loaded.",
                        "my.json5: 1: runtimes.x is not provided by any plugin that is loaded.");
    }
}
