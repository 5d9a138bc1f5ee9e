package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.errand;
import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Picture;
import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.Service;
import dev.laneway.plugins.llm.fake.ToolCall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tools that a provider will not take cost only themselves. */
class ToolOfferTest {
    private static final String PLAIN = "{\"type\":\"object\",\"properties\":{\"text\":{\"type\":\"string\"}}}";

    @RegisterExtension
    final Rig rig = new Rig().script(says("Fine."));

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({"OPENAI, AZURE", "OPENAI, GROQ", "RESPONSES, USUAL"})
    void overOneHundredAndTwentyEightToolsAreCutToThatMany(Protocol protocol, Service service) throws Exception {
        Map<String, String> schemas = new HashMap<>();
        IntStream.range(0, 140).forEach(number -> schemas.put("tool" + number, PLAIN));
        offer(protocol, service, schemas);

        answerTwice();

        assertThat(rig.lastRequest().tools()).hasSize(128);
        assertThat(rig.log()).contains("is offered 128 of");
    }

    @ParameterizedTest
    @CsvSource({"OPENAI, AZURE", "RESPONSES, USUAL", "ANTHROPIC, USUAL", "OLLAMA, USUAL"})
    void oddSchemasAndNamesCostNoOtherTool(Protocol protocol, Service service) throws Exception {
        offer(
                protocol,
                service,
                Map.of(
                        "array",
                        "{\"type\":\"object\",\"properties\":{\"list\":{\"type\":\"array\"}}}",
                        "bare",
                        "{\"type\":\"object\"}",
                        "choice",
                        "{\"type\":\"object\",\"properties\":{},\"oneOf\":[{\"required\":[\"a\"]}]}",
                        "good",
                        PLAIN,
                        "key",
                        "{\"type\":\"object\",\"properties\":{\"$filter[0]\":{\"type\":\"string\"}}}",
                        "name with/odd.signs" + "x".repeat(80),
                        PLAIN,
                        "true",
                        "{\"type\":\"object\",\"properties\":{\"anything\":true}}",
                        "type",
                        "{\"type\":\"object\",\"properties\":{\"count\":{\"type\":\"int\"}}}"));

        answerTwice();

        assertThat(rig.lastRequest().tools()).containsKeys("subagent", "box__good", "box__bare");
    }

    @ParameterizedTest
    @CsvSource({"OPENAI, OPENROUTER", "OPENAI, USUAL", "OLLAMA, USUAL"})
    void aModelThatKnowsNoToolsStillChats(Protocol protocol, Service service) throws Exception {
        rig.use(protocol).model.actAs(service).withoutTools();

        answerTwice();

        assertThat(rig.lastRequest().tools()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"OPENAI, AZURE", "OPENAI, MISTRAL", "RESPONSES, USUAL", "ANTHROPIC, USUAL", "OLLAMA, USUAL"})
    void anImageInAResultReachesTheModel(Protocol protocol, Service service) throws Exception {
        offer(protocol, service, Map.of("camera", PLAIN));
        rig.script(
                exchange -> exchange.think("plan").callTools(ToolCall.of("box__camera", "{}"), errand("a")),
                says("A cat."));

        assertThat(rig.ask("look")).isEqualTo("A cat.");

        assertThat(rig.lastRequest().images()).containsExactly(Picture.url(Picture.png(1)));
    }

    private void offer(Protocol protocol, Service service, Map<String, String> schemas) throws IOException {
        Map<String, String> image = Map.of(
                "type",
                "image",
                "mimeType",
                "image/png",
                "data",
                Base64.getEncoder().encodeToString(Picture.png(1)));
        rig.use(protocol).set("mcpServers.box", ListedTools.config(directory, schemas, List.of(image)));
        rig.model.actAs(service);
    }

    private void answerTwice() throws Exception {
        assertThat(rig.ask("hello")).isEqualTo("Fine.");
        List<String> refusals = rig.model.refusals();
        assertThat(rig.ask("again")).isEqualTo("Fine.");
        assertThat(rig.model.refusals()).isEqualTo(refusals);
    }
}
