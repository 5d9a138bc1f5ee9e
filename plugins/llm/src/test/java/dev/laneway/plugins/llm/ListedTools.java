package dev.laneway.plugins.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An MCP server that lists whatever tools a test likes, and gives the same result for every call. */
final class ListedTools {
    private static final JsonMapper JSON = JsonMapper.shared();

    private ListedTools() {}

    /**
     * The value for {@code runtimes.llm.mcpServers.<name>}.
     *
     * @param schemas the JSON schema of each tool, by its name
     * @param content the parts of the result
     */
    static Map<String, Object> config(Path directory, Map<String, String> schemas, List<?> content) throws IOException {
        List<?> tools = schemas.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(tool -> Map.of("name", tool.getKey(), "inputSchema", JSON.readTree(tool.getValue())))
                .toList();
        Path answers = directory.resolve("answers.json");
        JSON.writeValue(
                answers, Map.of("tools/list", Map.of("tools", tools), "tools/call", Map.of("content", content)));
        return Map.of(
                "startWaitSeconds",
                60,
                "command",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "args",
                List.of(
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ListedTools.class.getName(),
                        answers.toString()));
    }

    public static void main(String[] arguments) throws IOException {
        JsonNode answers = JSON.readTree(Path.of(arguments[0]));
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            JsonNode request = JSON.readTree(line);
            String method = request.path("method").asString();
            if (request.has("id")) {
                Object result = method.equals("initialize")
                        ? Map.of(
                                "protocolVersion", request.at("/params/protocolVersion"),
                                "capabilities", Map.of("tools", Map.of()),
                                "serverInfo", Map.of("name", "listed", "version", "1"))
                        : answers.has(method) ? answers.path(method) : Map.of();
                System.out.writeBytes(
                        JSON.writeValueAsBytes(Map.of("jsonrpc", "2.0", "id", request.path("id"), "result", result)));
                System.out.println();
            }
        }
    }
}
