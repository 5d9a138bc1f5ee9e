package dev.laneway.gateway.server;

import static dev.laneway.gateway.server.TestClient.eventually;
import static dev.laneway.gateway.server.TestClient.fields;
import static dev.laneway.gateway.server.TestClient.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class AdminTest {
    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    private final Pager pager = new Pager();
    private final VirtualTime time = new VirtualTime();
    private TestClient admin;

    @BeforeEach
    void start(@TempDir Path home) {
        gateway.start(home, """
                channels.pager.allowFrom = [friend]
                agents.defaults.heartbeat { every = 1h, prompt = beat }
                cron.jobs = [{ id = report, every = 1d, prompt = "hold report" }]
                """, builder -> builder.channel("pager", pager).virtualTime(time));
        admin = gateway.admin();
    }

    @Test
    void lanesAndQueuesShowWhoRunsAndWaitsAndANumberCancels() {
        gateway.engine().lanes().setLimit("main", 1);
        admin.hold("one", "hold a");
        admin.send("two", "b");

        assertThat(rows(admin.call("lanes.list").path("lanes"), "name", "limit", "holders/0/label", "waiters/0/label"))
                .contains("main 1 agent:main:one agent:main:two");
        JsonNode queues = admin.call("queue.list").path("sessions");
        assertThat(rows(queues, "sessionKey", "run/runId", "messages/0/text", "messages/0/state"))
                .containsExactly("agent:main:one hold a hold a running", "agent:main:two - b waiting");
        assertThat(fields(admin.call("status"), "load/liveRuns", "load/waitingMessages"))
                .isEqualTo("1 1");

        long number = queues.at("/1/messages/0/number").asLong();
        assertThat(admin.call("queue.cancel", "number", number)
                        .path("cancelled")
                        .asBoolean())
                .isTrue();
        assertThat(admin.ending("b").path("outcome").asString()).isEqualTo("cancelled");
        assertThat(fields(admin.call("queue.cancel", "number", number), "cancelled", "reason"))
                .isEqualTo("false it is not waiting or running");
    }

    @Test
    void theTimelineShowsRunsWithTheirSteers() {
        admin.hold("demo", "hold a");
        admin.send("demo", "also");
        gateway.agent.release("hold a");
        admin.ending("also");
        admin.hold("demo", "hold b");

        assertThat(rows(admin.call("timeline.list").path("runs"), "runId", "outcome", "steerCount", "steers/0/text"))
                .containsExactly("hold b - 0 -", "hold a answered 1 also");
    }

    @Test
    void aCronJobRunsNowNeverOverlapsAndItsTaskCanBeCancelled() {
        JsonNode task = admin.call("cron.run", "id", "report").path("task");

        assertThat(admin.call("cron.run", "id", "report").path("started").asBoolean())
                .isFalse();
        assertThat(rows(admin.call("cron.list").path("jobs"), "id", "running/id"))
                .containsExactly("report " + task.path("id"));
        assertThat(admin.call("tasks.cancel", "id", task.path("id"))
                        .path("cancelled")
                        .asBoolean())
                .isTrue();
        assertThat(rows(admin.call("tasks.list").path("tasks"), "kind", "name", "state"))
                .containsExactly("cron report cancelled");
        assertThat(admin.refusal("cron.run", "id", "reprot").path("message").asString())
                .contains("no cron job");
    }

    @Test
    void aHeartbeatShowsOnlyByWhatItSays() {
        time.advance(Duration.ofHours(1));
        JsonNode said = admin.event("chat", any -> true);

        assertThat(fields(said, "state", "message/content/0/text")).isEqualTo("final re: beat");
        assertThat(admin.events("message.state")).isEmpty();
        assertThat(rows(
                        admin.call("chat.history", "sessionKey", said.path("sessionKey"))
                                .path("messages"),
                        "kind"))
                .containsExactly("answer");
    }

    @Test
    void aStrangerIsPairedAndRevoked() throws Exception {
        pager.hear("stranger", "hello");
        String code = admin.call("pairing.list").at("/pending/0/code").asString();

        assertThat(fields(admin.call("pairing.approve", "code", code), "approved", "member/senderId"))
                .isEqualTo("true stranger");
        assertThat(rows(admin.call("pairing.list").path("members"), "channel", "senderId"))
                .containsExactly("pager stranger");
        assertThat(admin.call("pairing.revoke", "channel", "pager", "senderId", "stranger")
                        .path("revoked")
                        .asBoolean())
                .isTrue();
        assertThat(admin.call("pairing.list").path("members")).isEmpty();
    }

    @Test
    void anUndeliveredReplyIsListedAndRetried() throws Exception {
        pager.refusing = true;
        pager.hear("friend", "hello");
        eventually(() -> admin.call("outbox.list").at("/replies/0/undelivered").asBoolean(false));
        JsonNode reply = admin.call("outbox.list").at("/replies/0");
        pager.refusing = false;

        assertThat(fields(reply, "channel", "text", "problem"))
                .startsWith("pager re: hello")
                .contains("blocked");
        assertThat(admin.call("outbox.retry", "id", reply.path("id"))
                        .path("retried")
                        .asBoolean())
                .isTrue();
        eventually(() -> metrics().contains("laneway_deliveries_total{channel=\"pager\",result=\"sent\"} 1.0"));
        assertThat(pager.sent).containsExactly("re: hello");
        assertThat(rows(admin.call("status").path("channels"), "id", "health")).containsExactly("pager healthy");
    }

    @Test
    void allRepliesOfAChannelAreDiscardedOnlyAsFarAsTheyWereCounted() throws Exception {
        pager.refusing = true;
        giveUpOn("one", 1);
        long seenAt = admin.call("outbox.count").at("/channels/0/newestAt").asLong();
        time.advance(Duration.ofSeconds(1));
        giveUpOn("two", 2);
        assertThat(rows(admin.call("outbox.count").path("channels"), "channel", "count"))
                .containsExactly("pager 2");
        JsonNode newest = admin.call("outbox.list", "state", "undelivered").at("/replies/0/id");

        assertThat(fields(admin.refusal("outbox.discard", "all", true, "seenCount", 1), "details/reason"))
                .isEqualTo("changed");
        assertThat(fields(admin.call("outbox.discard", "id", newest, "seenState", "waiting"), "count"))
                .isEqualTo("0");
        assertThat(fields(admin.call("outbox.discard", "all", true, "channel", "other"), "count"))
                .isEqualTo("0");
        assertThat(fields(admin.call("outbox.discard", "all", true, "seenNewestAt", seenAt, "seenCount", 1), "count"))
                .isEqualTo("1");
        assertThat(rows(admin.call("outbox.list").path("replies"), "text")).containsExactly("re: two");
    }

    private void giveUpOn(String text, int undelivered) throws InterruptedException {
        pager.hear("friend", text);
        eventually(() -> admin.call("status").at("/outbox/undelivered").asInt() == undelivered);
    }

    @Test
    void aTaskOrAJobThatIsNoLongerAsItWasSeenIsLeftAlone() {
        assertThat(fields(admin.refusal("cron.run", "id", "report", "seenPrompt", "other"), "details/reason"))
                .isEqualTo("changed");
        JsonNode id = admin.call("cron.run", "id", "report", "seenPrompt", "hold report")
                .at("/task/id");
        eventually(() -> fields(admin.call("tasks.list"), "tasks/0/state").equals("running"));
        assertThat(fields(admin.call("queue.list"), "sessions/0/task/kind", "sessions/0/task/name"))
                .isEqualTo("cron report");

        assertThat(fields(admin.refusal("tasks.cancel", "id", id, "seenState", "waiting"), "details/reason"))
                .isEqualTo("changed");
        assertThat(fields(admin.call("tasks.cancel", "id", id, "seenState", "running"), "cancelled"))
                .isEqualTo("true");
    }

    @Test
    void anybodysQuestionIsListedAndAnsweredOnce() {
        TestClient ana = gateway.client("ana");
        ana.send("demo", "ask admin");
        JsonNode id = admin.event("run.question", any -> true).path("id");
        assertThat(rows(admin.call("approvals.list").path("questions"), "sessionKey", "text"))
                .containsExactly("agent:main:webchat:ana:demo Run it?");
        assertThat(fields(ana.refusal("approvals.answer", "id", id, "answer", "approve"), "code"))
                .isEqualTo("FORBIDDEN");
        assertThat(fields(admin.refusal("approvals.answer", "id", id, "answer", "1 more"), "message"))
                .startsWith("answer must be");

        assertThat(fields(admin.call("approvals.answer", "id", id, "answer", "approve"), "reply"))
                .isEqualTo("Approved.");
        assertThat(TestClient.textOf(ana.ending("ask admin"))).isEqualTo("approved true");
        assertThat(fields(admin.refusal("approvals.answer", "id", id, "answer", "deny"), "details/reason"))
                .isEqualTo("changed");
    }

    @Test
    void whatTheAdminAsksInAChannelsSessionIsNotSentToThatChannel() throws Exception {
        pager.hear("friend", "hello");
        String key = admin.ending("hello").path("sessionKey").asString();
        admin.send(key, "private");
        admin.ending("private");
        time.settle();

        assertThat(pager.sent).containsExactly("re: hello");
    }

    @Test
    void aStalledRunShowsInStatusAndMetricsAndSoDoesItsRecovery() throws Exception {
        admin.hold("demo", "hold a");
        time.advance(Duration.ofMinutes(3));

        assertThat(rows(admin.call("status").path("findings"), "sessionKey", "condition"))
                .containsExactly("agent:main:demo session.long_running");
        assertThat(metrics()).contains("laneway_watchdog_sessions{condition=\"long_running\"} 1.0");

        time.advance(Duration.ofMinutes(4));
        assertThat(admin.ending("hold a").path("state").asString()).isEqualTo("error");
        assertThat(rows(admin.call("status").path("recoveries"), "condition", "recovery"))
                .containsExactly("session.stalled aborted");
        assertThat(metrics())
                .contains(
                        "laneway_watchdog_findings_total{condition=\"stalled\"} 1.0",
                        "laneway_watchdog_recoveries_total{recovery=\"aborted\"} 1.0");
    }

    @Test
    void metricsCountLanesOutcomesAndSteersAndNameNoSession() throws Exception {
        gateway.engine().lanes().setLimit("main", 1);
        admin.hold("first-session", "hold a");
        admin.send("first-session", "also");
        admin.send("second-session", "b");
        time.advance(Duration.ofSeconds(3));

        assertThat(metrics())
                .contains(
                        "laneway_lane_depth{lane=\"main\"} 1.0", "laneway_lane_oldest_wait_seconds{lane=\"main\"} 3.0");
        gateway.agent.release("hold a");
        admin.ending("b");
        assertThat(metrics())
                .contains(
                        "laneway_messages_total{outcome=\"answered\"} 3.0",
                        "laneway_steers_total{result=\"joined\"} 1.0",
                        "laneway_lane_wait_seconds_count{lane=\"main\"} 2",
                        "laneway_lane_wait_seconds_sum{lane=\"main\"} 3.0")
                .doesNotContain("-session");
    }

    private String metrics() throws Exception {
        gateway.engine().eventsDelivered().join();
        return gateway.get("/metrics", "Authorization", "bearer root-token").body();
    }

    private static final class Pager implements ChannelAdapter {
        final List<String> sent = new CopyOnWriteArrayList<>();
        volatile boolean refusing;
        private final CompletableFuture<ChannelContext> context = new CompletableFuture<>();

        void hear(String from, String text) throws InterruptedException {
            context.join()
                    .receive(InboundMessage.direct(text, from, Sender.of(from))
                            .text(text)
                            .build());
        }

        @Override
        public void start(ChannelContext given) {
            context.complete(given);
        }

        @Override
        public SendResult send(OutboundMessage message) {
            if (refusing) {
                return new SendResult.Refused("the bot is blocked");
            }
            sent.add(message.text());
            return new SendResult.Sent(String.valueOf(sent.size()));
        }

        @Override
        public void stop() {}
    }
}
