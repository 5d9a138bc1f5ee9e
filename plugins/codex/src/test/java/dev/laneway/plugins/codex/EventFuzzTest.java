package dev.laneway.plugins.codex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.fuzz.Mutator;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.testkit.FakeTurn;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

class EventFuzzTest extends WithFakeCodex {
    private static final int EVENTS_IN_A_TURN = 30;

    /** Each is a method, a space and the parameters. */
    private static final List<String> SAMPLES = """
            item/started {"item":{"type":"mcpToolCall","id":"a","tool":"find"}}
            item/started {"item":{"type":"fileChange","id":"b","changes":[{"path":"a","diff":"+"}]}}
            item/agentMessage/delta {"delta":"<think>a</think>Hi"}
            item/completed {"item":{"type":"agentMessage","id":"a","text":"Hi"}}
            item/completed {"item":{"type":"userMessage","clientId":"c"}}
            thread/tokenUsage/updated {"tokenUsage":{"total":{"totalTokens":12},"last":{"inputTokens":9,"outputTokens":3}}}
            item/tool/call {"tool":"send_file","arguments":{"file":"a.txt"}}
            item/commandExecution/requestApproval {"itemId":"a","command":"ls","cwd":"a"}""".lines().toList();

    private static final String ENDING = """
            {"message":"Overloaded","codexErrorInfo":{"httpConnectionFailed":{"httpStatusCode":503}}}""";

    @Test
    void oddEventsEndNeitherTheTurnNorTheProgram() throws Exception {
        assertThat(Fuzz.run(10, EventFuzzTest::eventsOfATurn, this::outcomeOf)).containsExactly("answered", "failed");
    }

    /** The last is the turn's error, or empty. */
    private static List<String> eventsOfATurn(Mutator mutator) {
        Stream<String> events = Stream.generate(() -> mutator.pick(SAMPLES).split(" ", 2))
                .limit(EVENTS_IN_A_TURN)
                .map(sample -> sample[0] + " " + mutator.json(sample[1]));
        return Stream.concat(events, Stream.of(mutator.oneIn(2) ? mutator.json(ENDING) : ""))
                .toList();
    }

    private String outcomeOf(List<String> events) throws Exception {
        codex.on("turn/start", request -> {
            FakeCodex.LiveTurn turn = codex.begin(request);
            for (String event : events.subList(0, EVENTS_IN_A_TURN)) {
                String[] parts = event.split(" ", 2);
                turn.tell(parts[0], mapOf(parts[1]));
            }
            turn.say("Done.");
            turn.end(
                    events.getLast().isEmpty() ? "completed" : "failed",
                    mapOf(events.getLast().isEmpty() ? "{}" : events.getLast()));
        });
        FakeTurn turn = run("hello");
        if (events.getLast().isEmpty()) {
            assertThat(turn.awaitAnswer()).endsWith("Done.");
            return "answered";
        }
        try {
            assertThat(failureOf(turn)).doesNotContain("Codex failed: it");
        } catch (NotNowException outage) {
            assertThat(outage.reason()).isNotBlank();
        }
        return "failed";
    }

    private static Map<String, Object> mapOf(String json) {
        return JsonMapper.shared().readValue(json, new TypeReference<Map<String, Object>>() {});
    }
}
