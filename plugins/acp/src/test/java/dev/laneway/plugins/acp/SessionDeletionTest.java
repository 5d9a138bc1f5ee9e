package dev.laneway.plugins.acp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.runtime.ForgettingRuntime.Leftovers;
import dev.laneway.testkit.FakeConversation;
import dev.laneway.testkit.FakeTurn;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** What becomes of the sessions of a conversation that has ended. */
class SessionDeletionTest extends WithFakeAgent {
    private static final Map<String, String> VALUES = Map.of("session", "second", "session.earlier", "first\n");

    @Test
    void anAgentThatCanDeleteIsAskedToForEverySessionThatTheConversationHad() throws Exception {
        agent.offer(Map.of("sessionCapabilities", Map.of("delete", Map.of())));
        List<String> deleted = new CopyOnWriteArrayList<>();
        agent.on("session/delete", request -> {
            deleted.add(request.parameter("sessionId"));
            request.answer(Map.of());
        });
        FakeConversation conversation = new FakeConversation();
        FakeTurn.builder("one")
                .conversation(conversation)
                .build()
                .start(runtime)
                .awaitAnswer();
        String first = conversation.values().get("session");
        restart(Duration.ofMinutes(1), Duration.ofMinutes(1));
        FakeTurn.builder("two")
                .conversation(conversation)
                .build()
                .start(runtime)
                .awaitAnswer();

        assertThat(runtime.forget(conversation.id(), conversation.values())).isEqualTo(Leftovers.NONE);
        assertThat(deleted).containsExactly(first, conversation.values().get("session"));
    }

    @Test
    void whatIsLeftIsNamedAndTheWorkspaceIsLeftAlone() throws Exception {
        Path kept = Files.createFile(state.resolve("first.jsonl"));
        Path database = Files.createFile(state.resolve("state.sqlite"));
        Files.createFile(state.resolve("workspace/first.db"));

        Leftovers left = runtime.forget("c", VALUES);

        assertThat(left.databases()).containsExactly(database);
        assertThat(left.warnings())
                .hasSize(3)
                .allMatch(warning -> warning.contains("deleteCommand"))
                .anyMatch(warning -> warning.contains(kept.toString()));
    }

    @Test
    void theOperatorsCommandGetsEachIdAndItsFailureIsTold() throws Exception {
        config.put("deleteCommand", List.of("rm"));
        restart(Duration.ofMinutes(1), Duration.ofMinutes(1));
        Path kept = Files.createFile(state.resolve("first"));

        assertThat(runtime.forget("c", VALUES).warnings())
                .singleElement()
                .asString()
                .contains("status 1", "session second");
        assertThat(kept).doesNotExist();
        assertThat(runtime.forget("c", Map.of("session", "--help")).warnings())
                .singleElement()
                .asString()
                .contains("an option");
    }
}
