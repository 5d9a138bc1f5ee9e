package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.message.MessageState;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.InboundMessage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AgentsTest extends TeamScenario {
    private static final String AGENTS = """
            agents: { entries: { support: { settings: { word: 'kind' } }, coder: { runtime: 'voice', settings: { word: 'terse' } } } },
            """;
    private static final String TWO_BOTS = """
            channels: { bot: { botToken: 'one', allowFrom: ['*'], groups: { '*': {} }, accounts: { desk: { botToken: 'two' } } } },
            """;

    @Test
    void aBindingGivesAnAccountItsOwnAgentAndRepliesGoOutWhereTheMessageCameIn() {
        startTeam(
                AGENTS + TWO_BOTS + "bindings: [{ agentId: 'support', match: { channel: 'bot', accountId: 'desk' } }]");
        write("one", "ana", "a");
        write("two", "ana", "b");
        drain();

        assertThat(ranOn).isEqualTo(Map.of("a", "plain", "b", "kind"));
        assertThat(status("a").message().session()).isEqualTo("agent:main:bot:default:direct:ana");
        assertThat(status("b").message().session()).isEqualTo("agent:support:bot/desk:default:direct:ana");
        assertThat(bot("one").texts()).containsExactly("re: a");
        assertThat(bot("two").texts()).containsExactly("re: b");
        assertThat(status("a").message().origin().owner())
                .isEqualTo(status("b").message().origin().owner());
    }

    @ParameterizedTest
    @CsvSource({
        "bot, false, zed, bindings[1]",
        "bot/desk, false, zed, bindings[0]",
        "bot, true, room, bindings[4]",
        "bot/desk, true, room, bindings[3]",
        "bot, false, room, bindings[1]",
        "bot, false, ana, bindings[5]",
        "bot/desk, false, ana, bindings[0]",
        "bot/desk, true, hall, bindings[6]",
        "chat, false, ana, default"
    })
    void theMostSpecificBindingWinsAndTheFirstAmongEquals(String account, boolean group, String peer, String binding) {
        startTeam(AGENTS + TWO_BOTS + """
                bindings: [
                  { agentId: 'support', match: { channel: 'bot', accountId: '*' } },
                  { agentId: 'coder', match: { channel: 'bot' } },
                  { agentId: 'main', match: { channel: 'bot', accountId: 'default' } },
                  { agentId: 'main', match: { channel: 'bot', accountId: '*', peer: { kind: 'group', id: 'room' } } },
                  { agentId: 'main', match: { channel: 'bot', peer: { kind: 'channel', id: 'room' } } },
                  { agentId: 'main', match: { channel: 'bot', peer: { kind: 'DM', id: ' ana ' } } },
                  { agentId: 'main', match: { channel: 'bot', accountId: 'desk', peer: { kind: 'group', id: '*' } } },
                ]""");

        assertThat(laneway.setup().agentFor(account, group, List.of(peer)).source())
                .isEqualTo(binding);
    }

    @Test
    void aGroupsBindingHoldsUnderItsOtherIdsAndNotForItsMembersDirectChats() {
        startTeam(AGENTS + TWO_BOTS
                + "bindings: [{ agentId: 'coder', match: { channel: 'bot', peer: { kind: 'group', id: -1001 } } }]");
        writeInGroup("one", "-1001", "ana", "a");
        deliver(
                "one",
                InboundMessage.group("m", "topic", Sender.of("ana"), true).groupAlias("-1001"),
                "b");
        write("one", "-1001", "c");

        assertThat(ranOn).isEqualTo(Map.of("a", "terse", "b", "terse", "c", "plain"));
    }

    @Test
    void anAgentInheritsItsRuntimesSettingsButNoKeyThatWasMeantForAnotherServer() {
        startTeam("""
                runtimes: { voice: { apiKey: 'secret', baseUrl: 'here', tools: { files: 'on', shell: 'on' } } },
                agents: { entries: {
                  main: { settings: { word: 'own' } },
                  near: { settings: { word: 'near', tools: { shell: null, web: 'on' } } },
                  far: { settings: { word: 'far', baseUrl: 'there', preload: true } },
                  bare: {},
                } }""");

        assertThat(voice("near").config.getString("apiKey")).isEqualTo("secret");
        assertThat(voice("near").config.getObject("tools")).containsOnlyKeys("files", "web");
        assertThat(voice("far").config.hasPath("apiKey")).isFalse();
        assertThat(voices)
                .extracting(it -> it.word + " in " + it.state.getFileName() + " " + it.config.getBoolean("preload"))
                .containsExactlyInAnyOrder(
                        "own in voice true",
                        "near in voice@agent.near false",
                        "far in voice@agent.far true",
                        "plain in voice@agent.bare false");
    }

    @Test
    void anAgentThatMovesAToolServerDoesNotInheritItsHeaders() {
        startTeam("""
                runtimes: { voice: { servers: {
                  crm: { url: 'here', timeout: 5, headers: { Authorization: 'for the crm' } },
                  wiki: { url: 'wiki', headers: { Authorization: 'for the wiki' } },
                } } },
                agents: { entries: { far: { settings: {
                  word: 'far', baseUrl: 'there', servers: { crm: { url: 'there' }, wiki: { timeout: 9 } },
                } } } }""");

        assertThat(voice("far").config.getObject("servers.crm.headers")).isEmpty();
        assertThat(voice("far").config.getInt("servers.crm.timeout")).isEqualTo(5);
        assertThat(voice("far").config.getString("servers.wiki.headers.Authorization"))
                .isEqualTo("for the wiki");
    }

    @Test
    void anAgentOnAnotherServerInheritsNoFallbackWhoseKeyWouldFollowItThere() {
        startTeam("""
                runtimes: { voice: { provider: 'one', baseUrl: 'here', fallbacks: [
                  { model: 'follows', apiKey: 'for here' },
                  { model: 'same provider', provider: 'one', apiKey: 'for here' },
                  { model: 'keyless' },
                  { model: 'own address', baseUrl: 'spare', apiKey: 'for the spare' },
                  { model: 'own provider', provider: 'two', apiKey: 'for two' },
                ] } },
                agents: { entries: {
                  near: { settings: { word: 'near' } },
                  far: { settings: { word: 'far', baseUrl: 'there' } },
                } }""");

        assertThat(voice("near").config.getConfigList("fallbacks")).hasSize(5);
        assertThat(voice("far").config.getConfigList("fallbacks"))
                .extracting(fallback -> fallback.getString("model"))
                .containsExactly("keyless", "own address", "own provider");
    }

    @Test
    void anAccountInheritsNoLoginUnderALessUsualNameOrInAList() {
        startTeam("""
                channels: { bot: {
                  botToken: 'one', passphrase: 'LOGIN', smtpPass: 'LOGIN', headers: { Authorization: 'LOGIN' },
                  logins: [{ user: 'a', password: 'LOGIN' }], tokens: ['LOGIN'], bypass: 'shared',
                  accounts: { other: { botToken: 'two' } },
                } }""");

        assertThat(bot("two").config.root().unwrapped().toString()).doesNotContain("LOGIN");
        assertThat(bot("two").config.getString("bypass")).isEqualTo("shared");
    }

    @Test
    void theNameOfAGroupIsNotTakenForThatOfASecret() {
        startTeam("""
                channels: { bot: { allowFrom: ['ana'], groups: { hockey: {} }, accounts: { a: { botToken: 'one' } } } }""");

        assertThat(writeInGroup("one", "hockey", "ana", "a")).isInstanceOf(Admission.Accepted.class);
    }

    @Test
    void aSectionThatOnlyAgentsUseIsNotBuiltOnItsOwn() {
        startTeam("""
                runtimes: { voice: { word: 'wrong' } },
                agents: { defaults: { runtime: 'held' }, entries: { a: { runtime: 'voice', settings: { word: 'right' } } } }""");

        assertThat(voices).extracting(it -> it.word).containsExactly("right");
    }

    @Test
    void theMainAgentKeepsItsConversationWhenItIsNamedAndOthersDoNotShareIt() {
        startTeam(TWO_BOTS);
        write("one", "ana", "a");
        run().act(turn -> turn.state().put("memory", "kept"));
        drain();

        reload(TWO_BOTS + "agents: { entries: { main: { settings: { word: 'own' } }, support: {} } }");
        write("one", "ana", "b");
        assertThat(run().turn.state().get("memory")).contains("kept");
        laneway.send("agent:support:bot:default:direct:ana", "c");
        assertThat(agent.of("c").turn.state().get("memory")).isEqualTo(Optional.empty());
    }

    @Test
    void anAccountInheritsNoIdentityNoPairingAndNoGroupThatItWouldOpenWider() {
        startTeam("""
                channels: { bot: {
                  botToken: 'one', webhookUrl: 'https://one.test', apiUrl: 'proxy', clients: { ci: { token: 'ci' } },
                  allowFrom: ['ana'], admins: ['root'], groups: { staff: {} },
                  accounts: { open: { botToken: 'two', allowFrom: ['*'] }, alike: { botToken: 'three' } },
                } }""");
        assertThat(bot("two").config.hasPath("webhookUrl")).isFalse();
        assertThat(bot("two").config.getObject("clients")).isEmpty();
        assertThat(bot("two").config.getString("apiUrl")).isEqualTo("proxy");

        assertThat(write("two", "zed", "a")).isInstanceOf(Admission.Accepted.class);
        assertThat(writeInGroup("two", "staff", "zed", "b")).isInstanceOf(Admission.Ignored.class);
        assertThat(writeInGroup("three", "staff", "ana", "c")).isInstanceOf(Admission.Accepted.class);
        assertThat(write("three", "root", "d")).isInstanceOf(Admission.Accepted.class);

        assertThat(write("one", "zed", "e")).isInstanceOf(Admission.Ignored.class);
        laneway.pairing().approve(laneway.pairing().pending().getFirst().code());
        assertThat(write("one", "zed", "f")).isInstanceOf(Admission.Accepted.class);
        assertThat(write("three", "zed", "g")).isInstanceOf(Admission.Ignored.class);
    }

    @Test
    void anAccountThatInheritsAnOpenDoorIsWarnedOf() {
        startTeam(TWO_BOTS);

        assertThat(log.containing("channels.bot.accounts.desk inherits allowFrom"))
                .hasSize(1);
    }

    @Test
    void aSectionThatLeavesTheTokensToItsAccountsIsNoAccountItself() {
        startTeam(
                "channels: { bot: { allowFrom: ['*'], accounts: { a: { botToken: 'one' }, b: { botToken: 'two' } } } }");

        assertThat(laneway.channels()).containsOnlyKeys("chat", "bot/a", "bot/b");
        assertThat(laneway.setup().plugins())
                .allMatch(plugin -> plugin.problem().isEmpty());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "command: 'shared', accounts: { a: { account: '+1' } }",
                "accounts: { a: { command: 'as-another-user' } }"
            })
    void norIsOneThatLeavesTheNumberOrTheProgramToThem(String keys) {
        startTeam("channels: { bot: { allowFrom: ['*'], " + keys + " } }");

        assertThat(laneway.channels()).containsOnlyKeys("chat", "bot/a");
        assertThat(laneway.setup().plugins())
                .allMatch(plugin -> plugin.problem().isEmpty());
    }

    @Test
    void anOutageOfOneAgentHoldsUpNoOther() {
        startTeam(AGENTS);
        laneway.send("agent:support:one", "a");
        run().notNow();
        laneway.send("agent:support:two", "b");
        laneway.send("agent:coder:one", "c");
        laneway.send("agent:main:one", "d");

        assertThat(turns()).containsExactlyInAnyOrder("a", "c", "d");
    }

    @Test
    void aCronJobAndASubagentRunOnTheirAgent() {
        startTeam(
                AGENTS + TWO_BOTS
                        + "cron: { jobs: [{ id: 'news', agent: 'coder', every: '1h', prompt: 'report', deliverTo: 'bot/desk:room' }] }");
        laneway.cron().run("news");
        run().act(turn -> turn.subagents().spawn("look it up"));

        assertThat(ranOn).isEqualTo(Map.of("report", "terse", "look it up", "terse"));
        assertThat(status("look it up").message().agent()).isEqualTo("coder");
        agent.of("report").answer();
        assertThat(bot("two").texts()).containsExactly("re: report");
    }

    @Test
    void aWaitingMessageKeepsItsAgentThroughACrash() {
        startTeam(AGENTS);
        laneway.send("agent:support:one", "a");
        laneway.send("agent:support:one", "b");
        crash();
        drain();

        assertThat(ranOn).containsEntry("b", "kind");
        assertThat(state("b")).isEqualTo(MessageState.ANSWERED);
    }

    @Test
    void aProgramsOwnKeyThatLooksLikeAnAgentsStaysWithTheMainAgent() {
        startTeam(AGENTS);
        laneway.send("agent:007:notes", "a");
        time.settle();

        assertThat(ranOn).containsEntry("a", "plain");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            agents: { entries: { support: {} } }, bindings: [{ agentId: 'suport', match: { channel: 'chat' } }] | bindings[0].agentId is "suport", but there is no such agent. Did you mean "support"?
            bindings: [{ agentId: 'main', match: { channel: 'chat', accountId: 'desk' } }] | bindings[0].match.accountId is "desk", but there is no such account on chat
            bindings: [{ agentId: 'main', match: { channel: 'bot' } }] | bindings[0].match.channel is "bot"
            bindings: [{ agentId: 'main' }] | bindings[0].match.channel is missing
            bindings: [{ match: { channel: 'chat' } }] | bindings[0].agentId is missing
            bindings: [{ agentId: 'main', match: { channel: 'chat', peer: { id: 1 } } }] | bindings[0].match.peer.kind is missing
            bindings: [{ agentId: 'main', match: { channel: 'chat', peer: { kind: 'group' } } }] | bindings[0].match.peer.id is missing
            cron: { jobs: [{ id: 'a', agent: 'nobody', every: '1h', prompt: 'b' }] } | cron.jobs[0].agent is "nobody"
            agents: { entries: { a: { runtime: 'vocie' } } } | agents.entries.a.runtime is "vocie"
            agents: { entries: { a: { settings: { wrod: 1 } } } } | Did you mean agents.entries.a.settings.word?
            agents: { entries: { a: { settings: { word: 'wrong' } } } } | agents.entries.a.settings cannot be used: Choose another word.
            agents: { entries: { a: { settings: 'brief' } } } | agents.entries.a.settings must be a section
            agents: { entries: { '../a': {} } } | needs another name
            agents: { entries: { Main: {} } } | differs from main only in the case
            channels: { bot: { botToken: 'x', accounts: { a: { botToken: 'x' } } } } | channels.bot.accounts.a.botToken is the same as that of the account default
            channels: { bot: { botToken: 'x', accounts: { a: { botToken: 'y', admins: ['*'] } } } } | channels.bot.accounts.a.admins cannot hold
            channels: { bot: { accounts: ['a'] } } | channels.bot.accounts must be a section
            channels: { 'bot/a': {} } | an id has no slash
            channels: { chat: { accounts: { a: {} } } } | the program gave one adapter
            """)
    void aFaultStopsTheStartAndIsNamed(String keys, String message) {
        assertThatThrownBy(() -> startTeam(keys))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith("laneway.json5: 2: ")
                .hasMessageContaining(message);
    }
}
