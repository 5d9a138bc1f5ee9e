package dev.laneway.core.scenario;

import static dev.laneway.core.api.Reloads.Change.REMOVED;
import static dev.laneway.core.api.Reloads.Change.RESTARTED;
import static dev.laneway.core.api.Reloads.Change.STARTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.api.Reloads;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Reason;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.InboundMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReloadTest extends TeamScenario {
    private static final String BOTS = """
            channels: { bot: { botToken: 'one', allowFrom: ['ana'], accounts: { desk: { botToken: 'two', apiUrl: 'a' } } } },
            """;
    private static final String TEAM = BOTS + """
            agents: { entries: { support: { settings: { word: 'kind' } }, coder: { settings: { word: 'terse' } } } },
            bindings: [{ agentId: 'support', match: { channel: 'bot', accountId: 'desk' } }],
            """;

    @Test
    void onlyWhatChangedRestartsAndALiveRunEndsAsItBegan() {
        startTeam(TEAM);
        write("two", "ana", "a");
        write("two", "ana", "b");
        Voice before = voice("kind");
        Voice untouched = voice("terse");
        Bot old = bot("two");

        Reloads.Report report = reload(TEAM.replace("'kind'", "'warm'")
                .replace("apiUrl: 'a'", "apiUrl: 'b'")
                .replace("['ana']", "['ana', 'ben']"));

        assertThat(report.agents()).isEqualTo(Map.of("support", RESTARTED));
        assertThat(report.accounts()).isEqualTo(Map.of("bot/desk", RESTARTED));
        assertThat(report.keys().reloadable())
                .containsExactly(
                        "agents.entries.support.settings.word",
                        "channels.bot.accounts.desk.apiUrl",
                        "channels.bot.allowFrom");
        assertThat(old.lifecycle).containsExactly("start", "stop");
        assertThat(bot("one").lifecycle).containsExactly("start");
        assertThat(voices).contains(before, untouched);
        assertThat(write("one", "ben", "c")).isInstanceOf(Admission.Accepted.class);

        drain();
        assertThat(ranOn).containsEntry("a", "kind").containsEntry("b", "warm");
        assertThat(bot("two").texts()).containsExactly("re: a", "re: b");
        await().atMost(Duration.ofMinutes(1)).until(() -> !voices.contains(before));
        assertThat(voices).contains(untouched);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "word: 'terse' => word: 'wrong'",
                "word: 'terse' => wrod: 'terse'",
                "agentId: 'support' => agentId: 'nobody'",
                "botToken: 'two',  => ",
                "allowFrom: ['ana'] => admins: ['*']"
            })
    void aBadFileChangesNothing(String slip) {
        startTeam(TEAM);
        List<Voice> before = List.copyOf(voices);
        String[] edit = slip.split(" => ", -1);
        String bad = TEAM.replace("'kind'", "'warm'")
                .replace("support: {", "added: {}, support: {")
                .replace("'one'", "'other'")
                .replace(edit[0], edit[1]);

        assertThatThrownBy(() -> reload(bad)).isInstanceOf(SetupException.class);

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(voices).containsExactlyInAnyOrderElementsOf(before));
        assertThat(bots)
                .containsOnlyKeys("one", "two")
                .allSatisfy((token, bot) -> assertThat(bot.lifecycle).containsExactly("start"));
        assertThat(laneway.setup().agents()).containsOnlyKeys("main", "support", "coder");
        write("two", "ana", "a");
        assertThat(ranOn).containsEntry("a", "kind");
        Reloads.Report again = reload(TEAM);
        assertThat(again.keys().reloadable()).isEmpty();
        assertThat(again.agents()).isEmpty();
        assertThat(again.accounts()).isEmpty();
    }

    @Test
    void theMessagesOfARemovedAgentFailAndTheirSendersAreTold() {
        startTeam(TEAM);
        write("two", "ana", "live");
        write("two", "ana", "b");
        write("two", "ana", "c");
        laneway.send("agent:coder:one", "put off");
        agent.of("put off").notNow();

        assertThat(reload(BOTS).agents()).isEqualTo(Map.of("support", REMOVED, "coder", REMOVED));
        assertThat(status("put off").progress().why().code()).isEqualTo(Reason.Code.AGENT_REMOVED);
        laneway.send("agent:coder:one", "late");
        drain();

        assertThat(state("live")).isEqualTo(MessageState.ANSWERED);
        assertThat(states("b", "c", "put off", "late")).containsOnly(MessageState.FAILED);
        assertThat(ranOn).containsOnlyKeys("live", "put off");
        assertThat(bot("two").texts())
                .filteredOn(text -> text.contains("the agent \"support\" has been removed"))
                .hasSize(2);
        write("two", "ana", "d");
        assertThat(ranOn).containsEntry("d", "plain");
    }

    @Test
    void soDoThoseOfAnAgentThatIsGoneAtTheNextStart() {
        startTeam(TEAM);
        write("two", "ana", "a");
        write("two", "ana", "b");
        laneway.close(Duration.ZERO);
        startTeam(BOTS);
        drain();

        assertThat(states("a", "b")).containsOnly(MessageState.FAILED);
        assertThat(ranOn).isEqualTo(Map.of("a", "kind"));
    }

    @Test
    void aRemovedAccountTakesNothingMoreAndItsRepliesWaitForItsReturn() {
        String open = BOTS.replace("['ana']", "['*']");
        startTeam(open);
        write("two", "ana", "a");

        assertThat(reload("channels: { bot: { botToken: 'one', allowFrom: ['*'] } }")
                        .accounts())
                .isEqualTo(Map.of("bot/desk", REMOVED));
        assertThat(write("two", "ana", "b")).isInstanceOf(Admission.TryLater.class);
        drain();
        assertThat(state("a").isOutcome()).isTrue();
        List<String> kept =
                laneway.outbox().list(10).stream().map(OutboxItem::text).toList();
        assertThat(kept).isNotEmpty();
        assertThat(bot("one").texts()).isEmpty();

        assertThat(reload(open).accounts()).isEqualTo(Map.of("bot/desk", STARTED));
        assertThat(bot("two").texts()).isEqualTo(kept);
    }

    @Test
    void aChannelWhoseWholeSectionIsRemovedKeepsItsWorkUntilItReturnsWithoutTheSender() {
        startTeam("channels: { bot: { botToken: 'one', allowFrom: ['ana'] } }");
        write("one", "ana", "a");
        write("one", "ana", "b");

        assertThat(reload("").cancelled()).isZero();
        assertThat(states("a", "b")).containsExactly(MessageState.RUNNING, MessageState.WAITING);

        reload("channels: { bot: { botToken: 'one' } }");
        assertThat(states("a", "b")).containsOnly(MessageState.CANCELLED);
    }

    @Test
    void aMendedAgentIsTriedAtOnce() {
        startTeam(TEAM);
        write("two", "ana", "a");
        run().notNow();

        reload(TEAM.replace("'kind'", "'mended'"));

        assertThat(ranOn).containsValue("mended");
    }

    @Test
    void lanesJobsAndTheHeartbeatFollow() {
        String timers = """
                agents: { defaults: { maxConcurrent: %d, heartbeat: { every: '%s', prompt: '%s' } } },
                cron: { jobs: [{ id: 'kept', every: '1h', prompt: 'kept' }, { id: '%4$s', every: '40m', prompt: '%4$s' }] }""";
        startTeam(timers.formatted(1, "35m", "old beat", "old"));
        laneway.send("one", "a");
        laneway.send("two", "b");
        pass(Duration.ofMinutes(1));
        assertThat(turns()).containsExactly("a");

        reload(timers.formatted(2, "45m", "new beat", "new"));
        assertThat(turns()).containsExactly("a", "b");
        drain();
        answersAtOnce = true;
        pass(Duration.ofMinutes(59));

        assertThat(ranOn).containsOnlyKeys("a", "b", "kept", "new", "new beat");
        assertThat(laneway.tasks().list(10)).hasSize(2);
    }

    @Test
    void aHeartbeatFollowsItsChatToAnotherAgentAndBack() {
        String beat = TEAM.replace(
                "agents: {",
                "agents: { defaults: { heartbeat: { every: '1h', prompt: 'beat', deliverTo: 'bot/desk:ana' } },");
        answersAtOnce = true;
        startTeam(beat);
        for (String agent : List.of("support", "coder", "support")) {
            reload(beat.replace("agentId: 'support'", "agentId: '" + agent + "'"));
            pass(Duration.ofMinutes(1));
            write("two", "ana", "hello");
            pass(Duration.ofHours(1));

            assertThat(status("beat").message().agent()).isEqualTo(agent);
        }
    }

    @Test
    void theDifferenceNamesWhatAReloadAppliesAndWhatNeedsARestart() {
        AtomicReference<String> file = new AtomicReference<>(team(BOTS));
        with(builder -> builder.configSource(() -> ConfigFile.parse(file.get(), "laneway.json5")));
        start();
        Reloads.Difference none = new Reloads.Difference(List.of(), List.of());
        assertThat(laneway.reloads().difference()).isEqualTo(none);

        String grouped = BOTS.replace("allowFrom", "groups: { room: {} }, allowFrom");
        file.set(team(grouped + "diagnostics: { enabled: false }"));
        Reloads.Difference both =
                new Reloads.Difference(List.of("channels.bot.groups.room"), List.of("diagnostics.enabled"));
        assertThat(laneway.reloads().difference()).isEqualTo(both);
        assertThat(laneway.reloads().apply().keys()).isEqualTo(both);
        assertThat(laneway.reloads().difference()).isEqualTo(new Reloads.Difference(List.of(), both.needRestart()));

        file.set("");
        assertThatThrownBy(laneway.reloads()::apply).hasMessageContaining("missing or empty");
        assertThat(laneway.channels()).containsKey("bot/desk");

        file.set(team(grouped));
        assertThat(laneway.reloads().difference()).isEqualTo(none);
    }

    /** Each reload restarts an account and an agent, and some change the binding, while people write. */
    @Test
    @Timeout(120)
    void aReloadUnderLoadDropsNoMessage() throws Exception {
        String template = """
                channels: { bot: { botToken: 'one', allowFrom: ['*'], accounts: { desk: { botToken: 'two', apiUrl: 'v%1$d' } } } },
                agents: { entries: { support: { settings: { word: 'v%1$d' } } } },
                bindings: [{ agentId: '%2$s', match: { channel: 'bot', accountId: '*' } }]""";
        answersAtOnce = true;
        startTeam(template.formatted(0, "support"));
        List<Bot> all = new CopyOnWriteArrayList<>(bots.values());
        Semaphore progress = new Semaphore(0);
        List<String> sent = new CopyOnWriteArrayList<>();
        List<CompletableFuture<Void>> writers = new ArrayList<>();
        CompletableFuture<Void> enough = new CompletableFuture<>();
        for (String sender : List.of("ana", "ben", "cem", "dee")) {
            String token = sender.equals("ana") ? "one" : "two";
            writers.add(CompletableFuture.runAsync(
                    () -> {
                        for (int count = 0; !enough.isDone(); count++) {
                            sent.add(sender + count);
                            deliverAsAPlatformDoes(token, sender, sender + count);
                            progress.release();
                        }
                    },
                    Thread.ofPlatform()::start));
        }

        for (int version = 1; version <= 10; version++) {
            progress.drainPermits();
            progress.acquire(20);
            String keys = template.formatted(version, version % 3 == 0 ? "main" : "support");
            laneway.reloads().apply(ConfigFile.parse(team(keys), "laneway.json5"));
            all.add(bots.get("two"));
        }
        enough.complete(null);
        writers.forEach(CompletableFuture::join);
        pass(Duration.ofMinutes(1));

        assertThat(all.stream().flatMap(bot -> bot.texts().stream()).map(reply -> reply.split(" ", 2)[1]))
                .containsExactlyInAnyOrderElementsOf(sent);
        assertThat(ranOn.values().stream().distinct()).hasSizeGreaterThan(3);
    }

    /** Repeats a message that was not confirmed, to whichever adapter is connected by then. */
    private void deliverAsAPlatformDoes(String token, String sender, String text) {
        InboundMessage message = InboundMessage.direct(text, sender, Sender.of(sender))
                .text(text)
                .build();
        await().atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .until(() -> !(bots.get(token).receive(message) instanceof Admission.TryLater));
    }
}
