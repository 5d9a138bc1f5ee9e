package dev.laneway.gateway.openclaw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TranslationTest extends TranslationFixture {
    @Test
    void whatHasACounterpartIsCarriedOverAndTheRestIsListedWithoutValues() throws IOException {
        Config result = translate("""
                {
                  skills: { entries: { paint: { apiKey: 's3cret' } } },
                  agents: { defaults: {
                    model: 'ollama/qwen3',
                    maxConcurrent: 3.0,
                    timeoutSeconds: 0,
                    heartbeat: { every: '2h', target: 'telegram', to: '-5:topic:9' } } },
                  messages: { queue: { mode: 'Collect', cap: 5, byChannel: { matrix: 'steer', discord: 'followup' } } },
                  channels: {
                    matrix: { botToken: 's3cret' },
                    telegram: { botToken: '1:a', streaming: { mode: 'partial' }, linkPreview: false } },
                }""");

        assertThat(result.root().unwrapped()).isEqualTo(values("""
                { runtimes: { llm: { provider: 'ollama', model: 'qwen3', baseUrl: 'http://127.0.0.1:11434' } },
                  agents: { defaults: { maxConcurrent: 3, heartbeat: { every: '2h', deliverTo: 'telegram:-5:9' } } },
                  messages: { queue: { mode: 'collect', cap: 5, byChannel: { discord: 'followup' } } },
                  channels: { telegram: { botToken: '1:a', allowFrom: [], streaming: 'partial' } } }"""));
        assertThat(leftOut())
                .containsExactly(
                        "skills",
                        "agents.defaults.timeoutSeconds",
                        "messages.queue.byChannel.matrix",
                        "channels.matrix",
                        "channels.telegram.linkPreview");
        assertThat(translation.leftOut().getFirst()).isEqualTo(directory.resolve("openclaw.json") + ": 2: skills");
        assertThat(translation.leftOut().toString()).doesNotContain("s3cret");
    }

    @Test
    void eachModelGetsItsOwnAddressAndKeyAndNoOthers() throws IOException {
        Config result = translate("""
                { models: { providers: { lab: { baseUrl: 'http://127.0.0.1:9/v1', apiKey: 'k', api: 'openai-completions',
                    models: [{ id: 'small', contextWindow: 8000 }] } } },
                  agents: {
                    defaults: { model: { primary: 'small', fallbacks: ['bedrock/x', 'big'] },
                      models: { 'openai/large': { alias: 'big' } } },
                    list: [{ id: 'Home', model: 'ollama/qwen3' }, { id: 'work' }] },
                  channels: { discord: {} },
                  bindings: [
                    { agentId: 'work', match: { channel: 'discord', guildId: '8' } },
                    { agentId: 'home', match: { channel: 'discord', peer: { kind: 'channel', id: '9' } } },
                    { agentId: 'work', match: { channel: 'discord', guildId: '7', roles: ['4'] } },
                    { agentId: 'work', match: { channel: 'matrix' } } ] }""");

        assertThat(result.withoutPath("channels").root().unwrapped()).isEqualTo(values("""
                { runtimes: { llm: { provider: 'openai', model: 'small', baseUrl: 'http://127.0.0.1:9/v1', api: 'chat',
                    apiKey: 'k', contextTokens: 8000, fallbacks: [{ provider: 'openai', model: 'large',
                      baseUrl: 'https://api.openai.com/v1', apiKey: '${OPENAI_API_KEY}' }] } },
                  agents: { entries: { work: { runtime: 'llm' }, home: { runtime: 'llm', settings: {
                    provider: 'ollama', model: 'qwen3', baseUrl: 'http://127.0.0.1:11434',
                    api: null, apiKey: null, contextTokens: null, fallbacks: null } } } },
                  bindings: [
                    { agentId: 'home', match: { channel: 'discord', peer: { kind: 'group', id: '9' } } },
                    { agentId: 'work', match: { channel: 'discord', peer: { kind: 'group', id: '8' } } },
                    { agentId: 'home', match: { channel: 'discord', accountId: '*' } } ] }"""));
        assertThat(leftOut()).containsExactly("agents.defaults.model.fallbacks[0]", "bindings[2]", "bindings[3]");
    }

    @Test
    void noOtherModelStandsInForOneThatCannotBeCarriedOver() throws IOException {
        assertThat(translate("{ agents: { defaults: { model: 'bedrock/x' } } }")
                        .root()
                        .unwrapped())
                .isEqualTo(values("{ runtimes: { llm: { model: null } } }"));
        assertThat(translation.remarks().getFirst()).startsWith("A model is still to be set");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            botToken: '${BOT}'                                             | ${BOT}
            botToken: '$BOT'                                               | ${BOT}
            botToken: '${INLINE}'                                          | 1:inline
            botToken: '$${BOT} ${lower} ${file:/etc/passwd}'               | $${BOT} $${lower} $${file:/etc/passwd}
            tokenFile: '/run/secrets/bot'                                  | ${file:/run/secrets/bot}
            botToken: { source: 'env', provider: 'default', id: 'BOT' }    | ${BOT}
            botToken: { source: 'file', provider: 'one', id: 'value' }     | ${file:~/bot}
            botToken: { source: 'exec', provider: 'vault', id: 'bot' }     | ${TELEGRAM_BOT_TOKEN}
            allowFrom: []                                                  | ${TELEGRAM_BOT_TOKEN}
            """)
    void aSecretStaysWhereItWas(String section, String expected) throws IOException {
        Config result = translate("""
                { env: { vars: { INLINE: '1:inline' } },
                  secrets: { providers: { one: { source: 'file', mode: 'singleValue', path: '~/bot' } } },
                  channels: { telegram: { %s } } }""".formatted(section));

        assertThat(result.getString("channels.telegram.botToken")).isEqualTo(expected);
    }

    @Test
    void includedFilesCountAndACircleIsRefused() throws IOException {
        Files.writeString(directory.resolve("bot.json5"), "{ allowFrom: [1], dmPolicy: 'open', extra: 1 }");
        Config result = translate(
                "{ channels: { telegram: { $include: ['./bot.json5'], allowFrom: [2], dmPolicy: 'allowlist' } } }");

        assertThat(result.getStringList("channels.telegram.allowFrom")).containsExactly("1", "2");
        assertThat(translation.leftOut())
                .containsExactly(directory.resolve("bot.json5") + ": 1: channels.telegram.extra");
        assertThatThrownBy(() -> translate("{ tools: { $include: 'openclaw.json' } }"))
                .hasMessageContaining("circle");
        assertThatThrownBy(() -> translate("{ tools: { $include: 'absent.json5' } }"))
                .hasMessageContainingAll("absent.json5", "does not exist");
    }

    @Test
    void anEmptyFileIsRefused() {
        assertThatThrownBy(() -> translate("")).hasMessageContaining("nothing to import");
    }

    @Test
    void textStaysText() throws IOException {
        Config result = translate(
                "{ mcp: { servers: { 'a\": 1, \"b': { command: 'x', args: ['\\u001b[2J\\u009b\\u202e\\n\"'] } } } }");

        assertThat(translation.text()).doesNotContain("\u001b", "\u009b", "\u202e");
        assertThat(result.getObject("runtimes.llm.mcpServers").keySet()).containsExactly("a\": 1, \"b");
    }
}
