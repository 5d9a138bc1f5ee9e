package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Sets;
import dev.laneway.acceptance.rig.Patience;
import dev.laneway.acceptance.rig.PluginJar;
import dev.laneway.acceptance.rig.Program;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each disturbance comes while messages are being pushed, and while confirmed ones are in the inbox. */
@Tag("e2e")
@Timeout(900)
class PushedMessagesTest {
    private static final int ROUNDS = 20;
    private static final int BURST = 16;

    private PushingPlatform platform;
    private Program program;

    @BeforeEach
    void start(@TempDir Path home) throws IOException {
        platform = new PushingPlatform();
        program = new Program(home)
                .set("agents.defaults.runtime", "echo")
                .set("messages.queue", Map.of("mode", "followup", "debounceMs", 0, "cap", 1000))
                .set("channels.pushed", Map.of("text", "" + platform.port(), "allowFrom", List.of("*")));
        PluginJar.install(program, "echo", EchoRuntime.class);
        PluginJar.install(program, "pushed", PushedChannel.class);
        program.serve();
    }

    @AfterEach
    void stop() throws IOException {
        program.close();
        platform.close();
    }

    @Test
    void nothingThatIsPushedIsLostThroughTwentyJarSwapsAndAStop() throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            disturb(() -> PluginJar.install(program, "pushed", PushedChannel.class));
        }
        disturb(() -> {
            program.gateway().stop();
            program.serve();
        });
        assertEveryConfirmedMessageIsAnsweredOnceAndInOrder(0);
    }

    /**
     * What is on its way at a kill may or may not have been stored, and the platform knows that it is unconfirmed. Pushing
     * that again fills the gaps, and repeats no answer.
     */
    @Test
    void nothingThatIsConfirmedIsLostThroughTwentyKills() throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            disturb(() -> {
                program.gateway().kill();
                program.serve();
            });
        }
        assertEveryConfirmedMessageIsAnsweredOnceAndInOrder(ROUNDS * (PushingPlatform.WINDOW + 1));

        platform.repeatUnconfirmed();
        eventually(() -> assertThat(platform.confirmed).hasSize(platform.pushed.get()));
        awaitEmptyInbox();
        program.connect().awaitIdle();
        assertThat(answered()).doesNotHaveDuplicates().hasSize(platform.pushed.get());
    }

    @Test
    void noWebhookRequestIsRefusedOrLostThroughTwentyJarSwaps() throws Exception {
        List<Integer> posted = new ArrayList<>();
        eventually(() -> assertThat(platform.streams).hasValue(1));
        try (HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            for (int round = 1; round <= ROUNDS; round++) {
                PluginJar.install(program, "pushed", PushedChannel.class);
                int streamsOnceSwapped = round + 1;
                pollQuickly(() -> {
                    // Below zero, apart from what the stream carries.
                    posted.add(-1 - posted.size());
                    HttpRequest request = HttpRequest.newBuilder(program.address("/hooks/pushed"))
                            .POST(HttpRequest.BodyPublishers.ofString(
                                    posted.getLast().toString()))
                            .build();
                    assertThat(http.send(request, HttpResponse.BodyHandlers.discarding())
                                    .statusCode())
                            .isEqualTo(200);
                    return platform.streams.get() == streamsOnceSwapped;
                });
            }
        }
        eventually(() -> assertThat(answered()).filteredOn(number -> number < 0).isEqualTo(posted));
        System.out.println(posted.size() + " requests answered");
    }

    /** So that traffic does not wait for the test. */
    private static void pollQuickly(Callable<Boolean> condition) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Patience.LIMIT)
                .until(condition);
    }

    private void disturb(Disturbance disturbance) throws Exception {
        pushAndAwaitAnswers();
        int streams = platform.streams.get();
        int confirmed = platform.confirmed.size();
        Runnable releaseNames = platform.holdNames();
        platform.push(4 * BURST);
        pollQuickly(() -> platform.confirmed.size() >= confirmed + BURST);
        disturbance.run();
        eventually(() -> assertThat(platform.streams).hasValueGreaterThan(streams));
        releaseNames.run();
    }

    /** Waits for only some answers, so that the next disturbance also meets runs and replies. */
    private void pushAndAwaitAnswers() {
        int answered = platform.replies().size();
        platform.push(BURST);
        eventually(() -> assertThat(platform.replies()).hasSizeGreaterThanOrEqualTo(answered + BURST));
    }

    private void assertEveryConfirmedMessageIsAnsweredOnceAndInOrder(int mostUnconfirmed) {
        pushAndAwaitAnswers();
        eventually(() -> {
            assertThat(platform.hasPushedAll()).isTrue();
            assertThat(platform.confirmed).contains(platform.pushed.get() - 1);
            assertThat(platform.pushed.get() - platform.confirmed.size()).isLessThanOrEqualTo(mostUnconfirmed);
            assertThat(Sets.difference(platform.confirmed, Set.copyOf(answered())))
                    .isEmpty();
        });
        assertThat(platform.replies())
                .allSatisfy(reply -> assertThat(reply.getValue()).startsWith("re: "));
        assertThat(answered()).doesNotHaveDuplicates();
        assertThat(answered().stream().collect(Collectors.groupingBy(number -> number % PushingPlatform.CHATS)))
                .allSatisfy((chat, numbers) -> assertThat(numbers).isSorted());
        awaitEmptyInbox();
        System.out.printf(
                "%d pushed, %d confirmed, %d answered%n",
                platform.pushed.get(), platform.confirmed.size(), answered().size());
    }

    private void awaitEmptyInbox() {
        eventually(() -> assertThat(program.run("inbox", "list")).contains("The inbox is empty."));
    }

    private List<Integer> answered() {
        return platform.replies().stream()
                .map(reply -> Integer.valueOf(reply.getKey()))
                .toList();
    }

    private interface Disturbance {
        void run() throws Exception;
    }
}
