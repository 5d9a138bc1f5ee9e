package dev.laneway.jsonrpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.jsonrpc.fake.Answer;
import dev.laneway.jsonrpc.fake.Call;
import dev.laneway.jsonrpc.fake.Connection;
import dev.laneway.jsonrpc.fake.FakeProgram;
import dev.laneway.sdk.process.ChildCommand;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JsonRpcFuzzTest {
    private static final List<String> SAMPLES = """
            {"id":1,"result":{"timestamp":1,"results":[{"type":"SUCCESS"}]}}
            {"id":1,"error":{"code":-5,"message":"Too fast","data":{"wait":3}}}
            {"method":"receive","params":{"result":{"envelope":{}}}}""".lines().toList();

    private volatile String printed = "";
    private FakeProgram program;
    private JsonRpcChild child;
    private int calls;

    @BeforeEach
    void start() throws IOException {
        program = new FakeProgram() {
            @Override
            protected boolean begin(Connection connection) {
                return true;
            }

            @Override
            protected Answer perform(Connection connection, Call call) {
                connection.print(printed);
                return Answer.result("sound");
            }
        };
        child = JsonRpcChild.start("odd", ChildCommand.of(program.command(), List.of()), (method, parameters) -> {});
    }

    @AfterEach
    void stop() throws IOException {
        child.close();
        program.close();
    }

    @Test
    void noOddMemberCostsTheChild() throws Exception {
        // Each line names the protocol, and so is no reason to end the child.
        assertThat(Fuzz.run(
                        150,
                        mutator -> "{\"jsonrpc\":\"2.0\","
                                + mutator.json(mutator.pick(SAMPLES)).substring(1),
                        this::outcomeOf))
                .containsExactly("answered", "passed over", "refused");
    }

    @Test
    void aLineHasAtMostAMillionTokens() throws Exception {
        // It has nine tokens besides the numbers.
        String line = "{\"jsonrpc\":\"2.0\",\"method\":\"m\",\"params\":[%s0]}";
        assertThat(outcomeOf(line.formatted("0,".repeat(1_000_000 - 10)))).isEqualTo("passed over");

        assertThatThrownBy(() -> outcomeOf(line.formatted("0,".repeat(1_000_000 - 9))))
                .hasMessageContaining("is gone");
    }

    private String outcomeOf(String line) throws IOException, InterruptedException {
        printed = line.replace("\"id\":1,", "\"id\":" + ++calls + ",");
        try {
            return child.call("any", Map.of(), Duration.ofMinutes(1)).toString().equals("\"sound\"")
                    ? "passed over"
                    : "answered";
        } catch (JsonRpcException refusal) {
            return "refused";
        }
    }
}
