package dev.laneway.core.internal.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.Laneway;
import dev.laneway.core.config.ConfigFaults;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.config.PartialConfig;
import dev.laneway.sdk.runtime.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FaultSearchTest {
    @TempDir
    Path home;

    /** Each fault as its line and key. */
    private List<String> faults(String name, String content) throws IOException {
        Path file = Files.writeString(home.resolve(name), content);
        PartialConfig written = ConfigFile.readPartly(file, Map.of());
        return ConfigFaults.search(written, config -> {
                    Laneway.builder()
                            .config(config)
                            .runtime(turn -> RunResult.done())
                            .inspect()
                            .close();
                    return List.of();
                })
                .stream()
                .map(fault -> fault.replace(file + ": ", "").replaceFirst("^(\\d+: \\S+) .*", "$1"))
                .toList();
    }

    @Test
    void faultsOfEveryKindComeTogetherInTheOrderOfTheFile() throws IOException {
        assertThat(faults("a.json5", """
                        { messages: { queue: {
                            mode: 'stear',
                            cap: 5000,
                            debounce: 5 } },
                          lanes: { a: 1, a: 2 },
                          diagnostics: { enabled: 'perhaps' },
                          agents: { defaults: { maxConcurrent: -1,
                            timeoutSeconds: '${UNSET}' } },
                          channels: { irc: { admins: ['*'],
                            allowFrom: ['a', ['b']] } },
                          skills: {} }"""))
                .containsExactly(
                        "2: messages.queue.mode",
                        "3: messages.queue.cap",
                        "4: messages.queue.debounce",
                        "5: lanes.a",
                        "6: diagnostics.enabled",
                        "7: agents.defaults.maxConcurrent",
                        "8: agents.defaults.timeoutSeconds",
                        "9: channels.irc.admins",
                        "10: channels.irc.allowFrom[1]",
                        "11: skills");
    }

    @Test
    void entriesKeepTheirNumbersAndTakingAKeyOutAddsNoFault() throws IOException {
        assertThat(faults("a.json5", """
                        { cron: { jobs: [
                          { id: 'a', every: 'often', prompt: 'p' },
                          { id: 'b', every: '1h' },
                          { id: 'c', every: '1h', prompt: 'p' },
                          { id: 'd', evry: '1h', prompt: 'p' },
                          { id: 'e', schedule: '* * *', prompt: 'p' } ] } }"""))
                .containsExactly(
                        "2: cron.jobs[0].every",
                        "3: cron.jobs[1].prompt",
                        "5: cron.jobs[3].evry",
                        "6: cron.jobs[4].schedule");
    }

    @Test
    void hoconGetsTheSame() throws IOException {
        assertThat(faults("a.conf", """
                        messages.queue.cap = ${UNSET}
                        messages.queue.mode = 'steer'
                        messages.queue.drop = ${ALSO_UNSET}
                        agents.defaults.maxConcurrent = 0
                        """))
                .containsExactly(
                        "1: messages.queue.cap",
                        "2: messages.queue.mode",
                        "3: messages.queue.drop",
                        "4: agents.defaults.maxConcurrent");
    }

    @Test
    void anUnknownSectionIsNamedEvenIfAValueInItIsMissing() throws IOException {
        assertThat(faults("a.json5", "{ memory: {\n key: '${UNSET}' } }"))
                .containsExactly("1: memory", "2: memory.key");
    }

    @Test
    void aKeyThatAccountsInheritIsNamedOnceWhereItIsWritten() throws IOException {
        assertThat(faults("a.json5", """
                        { channels: { irc: { streaming: 'partal',
                            accounts: { a: { token: 'a' }, b: { token: 'b',
                              receipts: 'perhaps' } } } } }"""))
                .containsExactly("1: channels.irc.streaming", "3: channels.irc.accounts.b.receipts");
    }

    @Test
    void aSoundFileHasNone() throws IOException {
        assertThat(faults("a.json5", "{ messages: { queue: { cap: 5 } } }")).isEmpty();
    }
}
