package dev.laneway.acceptance.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.WithProgram;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Seeded requests to every method, with odd values and broken JSON. {@code -Dframes} and {@code -Dseed} choose them. */
@Tag("e2e")
class FrameFuzzTest extends WithProgram {
    private static final int FRAMES = Integer.getInteger("frames", 3000);
    private static final String CLIENT_TOKEN = "the-token-of-an-ordinary-client";
    private static final List<String> ODD_VALUES =
            json("""
            null | true | 0 | -1 | 1.5 | 2147483648 | 9223372036854775807 | -9223372036854775808 | 1e999
            99999999999999999999999 | '' | ' ' | ':' | 'agent:' | 'agent:main:' | '%' | '%zz' | '\\u0000' | '\\ud800'
            '\\n\\u001b[2J' | '😀' | [] | [null] | [[]] | ['a', 1] | {} | [{}] | [{'content': 1}] | [{'content': '='}]
            [{'content': 'data:,'}] | [{'content': '', 'mimeType': '', 'fileName': ''}]
            """ + "'" + "x".repeat(1020) + "' | '" + "x".repeat(5000) + "'");
    private static final Map<String, List<String>> USUAL_VALUES = new TreeMap<>(Map.ofEntries(
            usual("sessionKey", "'a' | 'b' | 'agent:main:a'"),
            usual("key", "'a' | 'b'"),
            usual("sessionKeys", "['a']"),
            usual("message", "'hi' | '/stop' | '/new' | '/queue list' | '/queue cap:1' | '/steer' | '/queue cancel 3'"),
            usual("idempotencyKey", "'id#'"),
            usual("runId", "'id#'"),
            usual("queueMode", "'steer' | 'followup' | 'collect' | 'interrupt'"),
            usual("attachments", "[] | [{'content': 'aGk=', 'mimeType': 'text/plain'}]"),
            usual("limit", "5"),
            usual("activeMinutes", "5"),
            usual("number", "#"),
            usual("id", "# | 'job'"),
            usual("code", "'ABCDEFGH'"),
            usual("channel", "'webchat'"),
            usual("senderId", "'ana'"),
            usual("agentId", "'main' | 'other'"),
            usual("all", "false | true"),
            usual("answer", "'approve' | 'deny' | '1'"),
            usual("before", "#"),
            usual("by", "'agent' | 'day'"),
            usual("cursor", "# | '#'"),
            usual("days", "7"),
            usual("fileId", "'file#'"),
            usual("from", "0 | #"),
            usual("messages", "5"),
            usual("offset", "0 | #"),
            usual("search", "'hi' | '%_'"),
            usual("state", "'undelivered' | 'waiting'"),
            usual("tasks", "false | true")));

    private final Random random = new Random(Long.getLong("seed", 1));

    @Test
    void eachIsAnsweredOrRefusedAndNoneHarmsTheGateway() throws Exception {
        echo();
        program.set("gateway.auth.clients.ana.token", CLIENT_TOKEN)
                .set("messages.queue.debounceMs", 0)
                .serve();
        Client bystander = program.connect();
        List<String> methods = bystander.methods();
        Set<String> results = new TreeSet<>();

        Client client = program.connect();
        for (int frame = 0; frame < FRAMES; frame++) {
            String method = random.nextInt(3) == 0 ? "chat.send" : pick(methods);
            String parameters = random.nextInt(20) == 0 ? damaged(parameters()) : parameters();
            JsonNode response = client.request(method, parameters)
                    .exceptionally(closed -> null)
                    .join();
            String result = response == null
                    ? "closed with " + client.awaitClose()
                    : response.at("/error/code").asString("ok");
            assertThat(result)
                    .as("%s %s gave %s", method, parameters, response)
                    .isIn("ok", "INVALID_REQUEST", "FORBIDDEN", "closed with 1008");
            results.add(result);
            if (response == null) {
                client = random.nextBoolean() ? program.connect() : program.connect(CLIENT_TOKEN);
            }
        }

        bystander.send("aside", "still there?");
        bystander.awaitIdle();
        assertThat(bystander.answers("aside")).containsExactly("re: still there?");
        assertThat(results).hasSize(4);
        assertThat(program.output()).doesNotContain("ERROR", "\tat ", "\u001b");
    }

    private String parameters() {
        StringJoiner object = new StringJoiner(",", "{", "}");
        USUAL_VALUES.forEach((name, values) -> {
            String value = random.nextInt(5) == 0 ? pick(ODD_VALUES) : pick(values);
            if (random.nextInt(12) > 0) {
                object.add('"' + name + "\":" + value.replace("#", Integer.toString(random.nextInt(FRAMES))));
            }
        });
        return object.toString();
    }

    private String damaged(String json) {
        List<String> characters =
                new ArrayList<>(json.codePoints().mapToObj(Character::toString).toList());
        characters.set(
                random.nextInt(characters.size()),
                pick(List.of("", "\"", "\\", "{", "}}", "[".repeat(100), ",", "\0", "-", "\\u12")));
        return String.join("", characters);
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Map.Entry<String, List<String>> usual(String name, String values) {
        return Map.entry(name, json(values));
    }

    /** JSON values, written with single quotes and parted by bars or lines. */
    private static List<String> json(String values) {
        return List.of(values.replace('\'', '"').split(" \\| |\n"));
    }
}
