package dev.laneway.compatibility;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.compatibility.ApiDiff.Change;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the promise of {@code docs/plugins/compatibility.md}. */
class ReleasedApiTest {
    /** These may gain abstract methods, since no plugin implements them. */
    private static final Set<String> IMPLEMENTED_BY_THE_ENGINE = Set.of(
            "dev.laneway.sdk.channel.ChannelContext",
            "dev.laneway.sdk.channel.ChannelState",
            "dev.laneway.sdk.queue.QueuedMessage",
            "dev.laneway.sdk.runtime.Activity",
            "dev.laneway.sdk.runtime.ConversationState",
            "dev.laneway.sdk.runtime.Reply",
            "dev.laneway.sdk.runtime.SteeringBatch",
            "dev.laneway.sdk.runtime.SteeringInbox",
            "dev.laneway.sdk.runtime.Subagents",
            "dev.laneway.sdk.runtime.Turn");

    /** These may gain cases, since plugins only return them. */
    private static final Set<String> RECEIVED_BY_THE_ENGINE =
            Set.of("dev.laneway.sdk.channel.SendResult", "dev.laneway.sdk.queue.DropVerdict");

    private static List<String> released;
    private static List<Change> changes;

    @BeforeAll
    static void compare(@TempDir Path directory) throws Exception {
        try (ZipFile jar = new ZipFile(Jars.RELEASED.toFile())) {
            released = jar.stream().map(ZipEntry::getName).toList();
        }
        changes = ApiDiff.between(
                Jars.RELEASED, currentVersions(directory.resolve("current")), ClassLoader.getSystemClassLoader());
    }

    @Test
    void theSdkHasOnlyGrown() {
        assertThat(released).contains("dev/laneway/sdk/channel/ChannelAdapter.class");
        assertThat(changesIn("dev.laneway.sdk.").stream().filter(change -> !isAllowed(change)))
                .isEmpty();
    }

    @Test
    void theTestKitAndTheTestGatewayKeepTheirMethods() {
        assertThat(released)
                .contains("dev/laneway/testkit/FakeTurn.class", "dev/laneway/testgateway/TestGateway.class");
        assertThat(changesIn("dev.laneway.testkit.")).isEmpty();
        assertThat(changesIn("dev.laneway.testgateway.")).isEmpty();
    }

    @Test
    void theNamesThatEmbeddingProgramsWereShownRemain() throws IOException {
        Map<String, List<String>> shown = entriesOf("embedding-names.txt").stream()
                .map(line -> List.of(line.split(" ")))
                .collect(toMap(List::getFirst, words -> words.subList(1, words.size())));
        assertThat(shown.keySet())
                .isNotEmpty()
                .allSatisfy(type -> assertThat(released).contains(type.replace('.', '/') + ".class"));
        assertThat(changes.stream()
                        .filter(change -> shown.containsKey(change.type()))
                        .filter(change -> concerns(change, shown.get(change.type())))
                        .map(Change::toString))
                .containsExactlyInAnyOrderElementsOf(entriesOf("accepted-changes.txt"));
    }

    private static List<String> entriesOf(String file) throws IOException {
        return Files.readAllLines(Path.of("released", file)).stream()
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList();
    }

    private static boolean isAllowed(Change change) {
        return (change.what().equals("METHOD_ADDED_TO_INTERFACE") && IMPLEMENTED_BY_THE_ENGINE.contains(change.type()))
                || (change.what().equals("CASES_CHANGED") && RECEIVED_BY_THE_ENGINE.contains(change.type()));
    }

    private static boolean concerns(Change change, List<String> members) {
        return members.contains("*")
                || members.contains(change.member())
                || Set.of("CLASS_REMOVED", "CLASS_LESS_ACCESSIBLE", "CLASS_NO_LONGER_PUBLIC")
                        .contains(change.what());
    }

    private static List<Change> changesIn(String prefix) {
        return changes.stream()
                .filter(change -> change.type().startsWith(prefix))
                .toList();
    }

    /** A jar with today's version of each released class that still exists. */
    private static Path currentVersions(Path directory) throws IOException {
        for (String name : released) {
            try (InputStream current = ClassLoader.getSystemResourceAsStream(name)) {
                if (current != null) {
                    Files.createDirectories(directory.resolve(name).getParent());
                    Files.copy(current, directory.resolve(name));
                }
            }
        }
        return Jars.pack(directory);
    }
}
