package dev.laneway.gateway.openclaw;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nobody gets in whom OpenClaw keeps out. Each row is OpenClaw's section, and then all that Laneway's says of access. */
class AccessTest extends TranslationFixture {
    private void assertAccess(Config result, String bot, String expected) throws IOException {
        assertThat(result.getObject("channels." + bot).withoutKey("botToken").unwrapped())
                .isEqualTo(values("{" + expected + "}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            allowFrom: [1, 'tg:2', 'Telegram:3', '@ana', '-4']          | allowFrom: ['1', '2', '3']
            dmPolicy: 'allowlist', allowFrom: ['1']                     | allowFrom: ['1'], pairing: false
            dmPolicy: 'open', allowFrom: ['*']                          | allowFrom: ['*'], pairing: false
            dmPolicy: 'open'                                            | allowFrom: [], pairing: false
            allowFrom: ['*', '1']                                       | allowFrom: ['1']
            dmPolicy: 'disabled', allowFrom: ['1']                      | allowFrom: [], pairing: false
            dmPolicy: 'disbled', allowFrom: ['1']                       | allowFrom: [], pairing: false
            allowFrom: [1, 2], direct: { '2': { enabled: false } }      | allowFrom: ['1'], pairing: false
            dmPolicy: 'open', allowFrom: ['*'], direct: { '2': { dmPolicy: 'disabled' } } | allowFrom: [], pairing: false
            allowFrom: [1], groups: { '*': {} }                         | allowFrom: ['1'], groups: { '*': { allowFrom: ['1'] } }
            groups: { '-5': {} }                                        | allowFrom: [], groups: { '-5': { allowFrom: [] } }
            allowFrom: [1], groupAllowFrom: [2], groups: { '-5': {} }   | allowFrom: ['1'], groups: { '-5': { allowFrom: ['2'] } }
            groupPolicy: 'disabled', allowFrom: [1], groups: { '*': {} } | allowFrom: ['1']
            groupPolicy: 'open'                                         | allowFrom: [], groups: { '*': { allowFrom: ['*'] } }
            groupPolicy: 'open', groups: { '-5': { allowFrom: ['@ana'] } } | allowFrom: [], groups: { '-5': { allowFrom: [] } }
            groupPolicy: 'open', groups: { '*': {}, '-5': { enabled: false } } | allowFrom: [], groups: { '*': { allowFrom: ['*'] }, '-5': { allowFrom: [] } }
            groupPolicy: 'open', groups: { '*': {}, '${ID}': { enabled: false } } | allowFrom: []
            groups: { '-5': { groupPolicy: 'open' } }                   | allowFrom: [], groups: { '-5': { allowFrom: ['*'] } }
            groups: { '-5': { allowFrom: [1, 2], topics: { '9': { allowFrom: [2, 3] } } } } | allowFrom: [], groups: { '-5': { allowFrom: ['2'] } }
            groups: { '-5': { allowFrom: [1], topics: { '9': { enabled: false } } } } | allowFrom: [], groups: { '-5': { allowFrom: [] } }
            """)
    void telegram(String section, String expected) throws IOException {
        assertAccess(translate("{ channels: { telegram: {" + section + "} } }"), "telegram", expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            allowFrom: ['user:1', '<@!2>', 'discord:3', 'ana#7']        | allowFrom: ['1', '2', '3']
            dm: { policy: 'allowlist', allowFrom: ['1'] }               | allowFrom: ['1'], pairing: false
            dm: { enabled: false }, allowFrom: ['1']                    | allowFrom: [], pairing: false
            guilds: { '8': {} }                                         | allowFrom: [], groups: { '8': { allowFrom: ['*'] } }
            guilds: { '8': { roles: ['4'] } }                           | allowFrom: [], groups: { '8': { allowFrom: [] } }
            guilds: { '8': { users: ['1', 'ana'], roles: ['4'] } }      | allowFrom: [], groups: { '8': { allowFrom: ['1'] } }
            guilds: { '8': { channels: { general: {} } } }              | allowFrom: []
            guilds: { '8': { users: ['1'], channels: { '9': {} } } }    | allowFrom: [], groups: { '9': { allowFrom: ['1'] } }
            guilds: { '8': { channels: { '*': {}, '9': { allow: false } } } } | allowFrom: [], groups: { '8': { allowFrom: ['*'] }, '9': { allowFrom: [] } }
            guilds: { '8': { channels: { '*': {}, staff: { users: ['1'] } } } } | allowFrom: [], groups: { '8': { allowFrom: ['1'] } }
            guilds: { '*': {}, '8': { channels: {} } }                  | allowFrom: [], groups: { '*': { allowFrom: ['*'] }, '8': { allowFrom: [] } }
            guilds: { '*': {}, work: { users: ['1'] } }                 | allowFrom: []
            groupPolicy: 'disabled', guilds: { '8': {} }                | allowFrom: []
            """)
    void discord(String section, String expected) throws IOException {
        assertAccess(translate("{ channels: { discord: {" + section + "} } }"), "discord", expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            allowFrom: ['U00000001', 'user:U00000002', '<@U00000003>', 'ana'] | allowFrom: ['U00000001', 'U00000002', 'U00000003']
            groupPolicy: 'open'                                         | allowFrom: []
            channels: { C00000001: {}, '#general': {}, '*': {} }        | allowFrom: [], groups: { C00000001: { allowFrom: ['*'] } }
            channels: { C00000001: { enabled: false } }                 | allowFrom: [], groups: { C00000001: { allowFrom: [] } }
            channels: { C00000001: {}, '*': { users: ['U00000001'] } }  | allowFrom: [], groups: { C00000001: { allowFrom: ['U00000001'] } }
            groupPolicy: 'disabled', channels: { C00000001: {} }        | allowFrom: []
            """)
    void slack(String section, String expected) throws IOException {
        assertAccess(
                translate("{ channels: { slack: {" + section + "} } }"),
                "slack",
                "appToken: '${SLACK_APP_TOKEN}', " + expected);
    }

    @Test
    void signalAndIMessageKeepTheirDirectChatsAndWhatsAppIsLeftOut() throws IOException {
        Config result = translate("""
                { channels: {
                  signal: { account: '+15555550100', cliPath: '/opt/signal-cli', groupPolicy: 'open',
                    allowFrom: ['+15555550101', 'uuid:123e4567-e89b-12d3-a456-426614174000'] },
                  imessage: { dmPolicy: 'allowlist', allowFrom: ['Ana@Example.org', 'chat_id:5'], groups: { '*': {} } },
                  whatsapp: { allowFrom: ['+15555550101'] } } }""");

        assertThat(result.getObject("channels").unwrapped()).isEqualTo(values("""
                { signal: { account: '+15555550100', command: '/opt/signal-cli',
                    allowFrom: ['+15555550101', '123e4567-e89b-12d3-a456-426614174000'] },
                  imessage: { allowFrom: ['ana@example.org'], pairing: false } }"""));
        assertThat(leftOut())
                .containsExactlyInAnyOrder(
                        "channels.signal.groupPolicy",
                        "channels.imessage.allowFrom[1]",
                        "channels.imessage.groups",
                        "channels.whatsapp");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            channels: { telegram: { enabled: false, allowFrom: [1] } }
            channels: { slack: { mode: 'http' }, signal: { allowFrom: ['+15555550101'] } }
            channels: { telegram: { enabled: '${ON}', allowFrom: [1] } }
            channels: { telegram: { botToken: '1:a', accounts: { default: { enabled: false } } } }
            channels: { telegram: { allowFrom: [1] } }, plugins: { deny: ['telegram'] }
            channels: { telegram: { allowFrom: [1] } }, plugins: { entries: { telegram: { enabled: false } } }
            """)
    void aBotThatIsOffStaysOff(String file) throws IOException {
        assertThat(translate("{" + file + "}").hasPath("channels")).isFalse();
    }

    @Test
    void anAccountGetsNeitherMoreThanItsChannelAllowsNorWhatTheDefaultAccountHas() throws IOException {
        Config result = translate("""
                { channels: { telegram: { dmPolicy: 'open', allowFrom: [1], accounts: {
                    default: { botToken: '1:a', groups: { '-5': {} } },
                    Help: { botToken: '2:b', allowFrom: ['*'] } } } } }""");

        assertThat(result.getObject("channels.telegram").keySet()).containsExactly("accounts");
        assertAccess(result, "telegram.accounts.help", "allowFrom: ['1'], pairing: false");
    }

    @Test
    void namedListsAreWrittenOutAndOwnersAreNoAdmins() throws IOException {
        Config result = translate("""
                { accessGroups: {
                    staff: { type: 'message.senders', members: { telegram: [1], discord: [2], '*': [3, '*'] } },
                    room: { type: 'discord.channelAudience', members: { telegram: [4] } } },
                  commands: { ownerAllowFrom: ['telegram:5'] },
                  channels: { telegram: { allowFrom: ['accessGroup:staff', 'accessGroup:room'] } } }""");

        assertAccess(result, "telegram", "allowFrom: ['1', '3']");
        assertThat(leftOut()).contains("commands.ownerAllowFrom", "channels.telegram.allowFrom[1]");
    }

    @Test
    void chatsThatOpenClawDoesNotAnswerAreClosed() throws IOException {
        Config result = translate("""
                { session: { sendPolicy: { rules: [{ action: 'deny', match: { channel: 'discord', chatType: 'group' } }] } },
                  agents: { entries: { home: {}, work: {} } },
                  bindings: [
                    { agentId: 'home', match: { channel: 'telegram', peer: { kind: 'direct', id: '1' } } },
                    { agentId: 'work', match: { channel: 'telegram', peer: { kind: 'group', id: '-5' } } },
                    { agentId: 'work', match: { channel: 'discord' } } ],
                  channels: {
                    telegram: { allowFrom: [1, 2], groups: { '*': {} } },
                    discord: { allowFrom: [3], guilds: { '8': {} } } } }""");

        assertAccess(
                result, "telegram", "allowFrom: ['1'], pairing: false, groups: { '-5': { allowFrom: ['1', '2'] } }");
        assertAccess(result, "discord", "allowFrom: ['3']");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tools: { profile: 'coding' }                                     | ['read_*']
            tools: { profile: 'minimal' }                                    | []
            tools: { deny: ['bundle-mcp'] }                                  | []
            agents: { entries: { main: { sandbox: { mode: 'all' } } } }      | []
            channels: { telegram: { groups: { '*': { toolsBySender: {} } } } } | []
            """)
    void noToolIsOfferedThatAPolicyMayWithhold(String policy, String allowed) throws IOException {
        Config result = translate(
                "{" + policy
                        + ", mcp: { servers: { a: { command: 'x', toolFilter: { include: ['read_*'], exclude: ['read_key'] } } } } }");

        assertThat(result.getObject("runtimes.llm.mcpServers.a.tools").unwrapped())
                .isEqualTo(values("{ allow: " + allowed + ", deny: ['read_key'] }"));
    }

    @Test
    void theGatewayStaysOnThisMachine() throws IOException {
        Config result = translate("{ gateway: { port: 1234, bind: 'lan', auth: { token: 'short' } } }");

        assertThat(result.getObject("gateway").unwrapped()).isEqualTo(values("{ port: 1234 }"));
        assertThat(leftOut()).containsExactly("gateway.auth.token", "gateway.bind");
    }
}
