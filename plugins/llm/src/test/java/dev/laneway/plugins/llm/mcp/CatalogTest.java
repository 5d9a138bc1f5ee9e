package dev.laneway.plugins.llm.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
    @RegisterExtension
    final Servers servers = new Servers();

    @AutoClose
    private final HttpTools web = new HttpTools();

    @BeforeEach
    void addServer() {
        servers.add("web", Map.of("url", web.url("/mcp")));
        web.list("""
                {"name":"write", "annotations":{"readOnlyHint":true,"destructiveHint":false}},
                {"name":"read_all"}, {"name":"read.all"}, {"name":"list"}""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *          | ''         | web__list web__read_all web__read_all_2 web__write
            ''         | ''         | ''
            read* list | ''         | web__list web__read_all web__read_all_2
            read.all   | ''         | web__read_all
            *          | *all write | web__list
            write list | write      | web__list
            list       | *          | ''
            web__*     | web__r*    | web__list web__write
            w*         | ''         | web__write
            """)
    void offersWhatIsAllowedAndNotDeniedInAFixedOrder(String allow, String deny, String offered) throws Exception {
        servers.set("web.tools.allow", words(allow)).set("web.tools.deny", words(deny));

        assertThat(servers.names()).isEqualTo(words(offered));
    }

    @Test
    void aDeniedToolCannotBeCalledByAnyName() throws Exception {
        servers.set("web.tools.deny", "write");

        assertThat(servers.failure("web__write", "{}")).isEqualTo("There is no tool called web__write.");
        assertThat(servers.failure("write", "{}")).isEqualTo("There is no tool called write.");
        assertThat(web.requests("tools/call")).isEmpty();
        assertThat(servers.text("list", "{}")).isEqualTo("{}");
    }

    @Test
    void aNameThatMatchesNoToolIsReported() throws Exception {
        servers.set("web.tools.deny", List.of("wirte", "list"));

        assertThat(servers.check())
                .containsExactly(
                        "ok MCP server web: offers 3 of its 4 tools",
                        "FAIL MCP server web: \"wirte\" in runtimes.llm.mcpServers.web.tools matches no tool."
                                + " Use the server's own names: \"list\", \"read.all\", \"read_all\", \"write\".");
        assertThat(servers.log()).contains("\"wirte\" in runtimes.llm.mcpServers.web.tools matches no tool");
    }

    @Test
    void anUnusableEntryCostsOnlyItself() throws Exception {
        web.list("""
                null, 7, {"description":"nameless"},
                {"name":"text", "inputSchema":"none"},
                {"name":"list", "inputSchema":{"type":"array"}},
                {"name":"long", "description":"%s"},
                {"name":"odd", "description":{}, "annotations":"x", "outputSchema":3, "inputSchema":null},
                {"name":"good"}, {"name":"good"}""".formatted("word ".repeat(40_000)));

        assertThat(servers.names()).containsExactly("web__good", "web__odd");
        assertThat(String.join("\n", servers.check()))
                .contains(
                        "An entry in its list of tools has no name",
                        "The tool \"text\" is left out, because its inputSchema does not describe an object",
                        "The tool \"list\" is left out",
                        "The tool \"long\" is left out, because describing it takes over");
    }

    @Test
    void aRenamedParameterReachesTheServerUnderItsOwnName() throws Exception {
        web.list("{\"name\":\"find\", \"inputSchema\":{\"properties\":{\"filter[id]\":{}, \"filter_id_\":{}}}}");

        assertThat(servers.toolbox().specifications().getFirst().parameters().properties())
                .containsOnlyKeys("filter_id__2", "filter_id_");
        assertThat(servers.text("web__find", "{\"filter_id__2\":1,\"filter_id_\":null}"))
                .isEqualTo("{\"filter[id]\":1,\"filter_id_\":null}");
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
    }
}
