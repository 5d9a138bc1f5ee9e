package dev.laneway.plugins.llm;

import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.SteerableRuntime;
import dev.laneway.sdk.tool.ToolResult;
import dev.laneway.testkit.FakeTurn;
import dev.laneway.testkit.FileSendingRuntimeContract;
import dev.laneway.testkit.SteerableRuntimeContract;
import java.util.Optional;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;

class LlmContractTest {
    @Nested
    class OpenAi extends OnProtocol {
        OpenAi() {
            super(Protocol.OPENAI);
        }
    }

    @Nested
    class Anthropic extends OnProtocol {
        Anthropic() {
            super(Protocol.ANTHROPIC);
        }
    }

    @Nested
    class Responses extends OnProtocol {
        Responses() {
            super(Protocol.RESPONSES);
        }
    }

    @Nested
    class Ollama extends OnProtocol {
        Ollama() {
            super(Protocol.OLLAMA);
        }
    }

    abstract static class OnProtocol extends SteerableRuntimeContract implements FileSendingRuntimeContract {
        private static final String ENDLESS = "think for ever";

        @RegisterExtension
        final Rig rig = new Rig();

        private final Protocol protocol;
        private volatile boolean isDown;

        OnProtocol(Protocol protocol) {
            this.protocol = protocol;
        }

        @Override
        protected SteerableRuntime createRuntime() {
            rig.model.follow(exchange -> {
                if (isDown) {
                    exchange.fail(503, "Down for repairs");
                } else if (exchange.request().tools().containsKey("make")) {
                    switch (rig.model.requests().size()) {
                        case 1 -> exchange.callTool("make", "{}");
                        case 2 -> exchange.callTool("send_file", "{\"file\":\"result:1\"}");
                        default -> exchange.answer("Done.");
                    }
                } else if (!exchange.request().freshInput().equals(ENDLESS)) {
                    exchange.answer(exchange.request().freshInput());
                }
            });
            return rig.use(protocol).set("maxRetries", 0).runtime();
        }

        @Override
        public FakeTurn.Builder turnThatSends(Attachment file) {
            return FakeTurn.builder("make a file and send it")
                    .tool("make", new TestTool(call -> ToolResult.of("", file)));
        }

        @Override
        protected boolean setProviderDown(boolean isDown) {
            this.isDown = isDown;
            return true;
        }

        @Override
        protected Optional<String> endlessPrompt() {
            return Optional.of(ENDLESS);
        }
    }
}
