package dev.laneway.plugins.llm.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.plugins.llm.tool.Description;
import dev.laneway.plugins.llm.tool.UnusableTool;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class McpFuzzTest {
    private static final List<String> ANSWERS = """
            {"jsonrpc":"2.0","id":"ID","result":{"content":[{"type":"text","text":"a"},{"type":"image","mimeType":"image/png","data":"aGk="}],"isError":false}}
            {"jsonrpc":"2.0","id":"ID","result":{"content":[{"type":"resource","resource":{"uri":"a:/b%20c.txt","mimeType":"text/plain","blob":"aGk="}}],"structuredContent":{"a":1}}}
            {"jsonrpc":"2.0","id":"ID","error":{"code":-32602,"message":"No such thing"}}
            {"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":"ID","progress":1,"total":2,"message":"a"}}""".lines().toList();

    private static final String SCHEMA = """
            {"type":"object","required":["a"],"allOf":[{"$ref":"#/$defs/b"}],"oneOf":[{"required":["a"]},{"required":["c d"]}],
             "properties":{"a":{"type":["array","null"],"items":[{"$ref":"#/$defs/b"}],"maxItems":3},"c d":{"not":{"enum":[1]},"minimum":0}},
             "$defs":{"b":{"properties":{"next":{"$ref":"#"}},"additionalProperties":false}}}""";

    @RegisterExtension
    final Servers servers = new Servers();

    @AutoClose
    private final HttpTools web = new HttpTools();

    @Test
    void aCallEndsAndTheNextWorks() throws Exception {
        servers.add("web", Map.of("url", web.url("/mcp")));

        assertThat(Fuzz.run(
                        60,
                        mutator -> {
                            String answer = mutator.jsonOrWorse(mutator.pick(ANSWERS));
                            return mutator.oneIn(2) ? answer : "data: " + answer + "\n\n";
                        },
                        this::outcomeOf))
                .containsExactly("error", "result");
        web.behave();
        assertThat(servers.text("web__echo", "{}")).isEqualTo("{}");
    }

    @Test
    void aSchemaIsMendedOrItsToolLeftOut() throws Exception {
        assertThat(Fuzz.run(300, mutator -> mutator.jsonOrWorse(SCHEMA), schema -> {
                    try {
                        var unused = Description.of("tool", "", Messages.read(schema), text -> text);
                        return "mended";
                    } catch (UnusableTool leftOut) {
                        return "left out";
                    }
                }))
                .containsExactly("left out", "mended");
    }

    private String outcomeOf(String answer) throws InterruptedException {
        web.on(
                "tools/call",
                request -> request.answer(
                        200,
                        answer.startsWith("data:") ? "text/event-stream" : "application/json",
                        answer.replace("\"ID\"", request.body().path("id").toString())));
        return servers.call("web__echo", "{}").isError() ? "error" : "result";
    }
}
