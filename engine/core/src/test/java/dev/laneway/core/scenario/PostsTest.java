package dev.laneway.core.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.TurnMessage;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the agent learns of the posts of cron jobs and heartbeats. */
class PostsTest extends Scenario {
    private static final String RAIN = "Rain at 5";

    private void job(String deliverTo) {
        start("{ cron: { jobs: [{ id: 'weather', every: '1d', prompt: 'p', deliverTo: '" + deliverTo + "' }] } }");
    }

    private void post(String text) {
        laneway.cron().run("weather");
        run().end(RunResult.answer(text));
    }

    /** Says something in the direct chat, answers it, and gives all that the agent read. */
    private String ask(String text) {
        send(text);
        return answer();
    }

    private String answer() {
        String prompt = run().turn.prompt();
        run().end(RunResult.answer("So."));
        return prompt;
    }

    @Test
    void theNextTurnOfAChatThatHasNeverWrittenBeginsWithThePostAndNoLaterOneDoes() {
        job("chat:user");
        pass(Duration.ofHours(5));
        post(RAIN);
        receive(direct("user", "where?").account("bot9"));

        List<TurnMessage> messages = run().turn.messages();
        assertThat(messages)
                .extracting(TurnMessage::role)
                .containsExactly(TurnMessage.Role.ENGINE, TurnMessage.Role.USER);
        assertThat(messages.getFirst().text())
                .contains("You posted", "the cron job \"weather\"")
                .endsWith(RAIN);
        Matcher when =
                Pattern.compile("\\d{4}-\\S+\\w").matcher(messages.getFirst().text());
        assertThat(when.find()).isTrue();
        assertThat(OffsetDateTime.parse(when.group()).toInstant()).isEqualTo("2030-01-01T05:00:00Z");
        answer();
        crash();
        receive(direct("user", "thanks").account("bot9"));
        assertThat(answer()).isEqualTo("thanks");
    }

    @Test
    void noOtherChatThreadBotOrFiringGetsIt() {
        job("chat:user:7");
        receive(direct("user", "/help").thread("7").account("bot9"));
        post(RAIN);
        post("Sun at 6");
        assertThat(turns()).containsExactly("p", "p");

        for (var elsewhere : List.of(
                direct("other", "a").thread("7").account("bot9"),
                direct("user", "a").account("bot9"),
                direct("user", "a").thread("8").account("bot9"),
                direct("user", "a").thread("7").account("another"))) {
            receive(elsewhere);
            assertThat(answer()).isEqualTo("a");
        }
        receive(direct("user", "where?").thread("7").account("bot9"));
        assertThat(answer()).containsSubsequence(RAIN, "Sun at 6", "where?");
    }

    @Test
    void aGroupHearsOfItOnceWhoeverAsks() {
        job("chat:room");
        post(RAIN);
        sendInGroup("ana", "where?");
        assertThat(answer()).containsSubsequence(RAIN, "[user ana] where?");
        sendInGroup("ben", "when?");
        assertThat(answer()).isEqualTo("[user ben] when?");
    }

    @Test
    void itOutlastsACrashAndAResumedTurnHasItUnderTheSameId() {
        job("chat:user");
        post(RAIN);
        crash();
        send("where?");
        TurnMessage first = run().turn.messages().getFirst();
        assertThat(first.text()).contains(RAIN);

        crash();

        assertThat(run().turn.isResumed()).isTrue();
        assertThat(run().turn.messages().getFirst()).hasToString(first.toString());
    }

    @Test
    void aTurnThatFailsOrIsStoppedBeforeItsFirstWordLeavesItForTheNext() {
        job("chat:user");
        post(RAIN);
        send("a");
        run().end(RunResult.failed("no model"));
        send("b", "/stop");
        assertThat(ask("c")).contains(RAIN);
    }

    @Test
    void aTurnThatIsStoppedInMidAnswerHasHeardIt() {
        job("chat:user");
        post(RAIN);
        send("a");
        run().act(turn -> turn.reply().append("In Paris"));
        send("/stop");
        assertThat(ask("b")).isEqualTo("b");
    }

    @Test
    void aPostThatTheAgentRefusesCannotFailEveryLaterTurn() {
        job("chat:user");
        post(RAIN);
        for (String text : List.of("a", "b", "c")) {
            send(text);
            assertThat(run().turn.prompt()).contains(RAIN);
            run().end(RunResult.failed("the filter refused it"));
        }
        assertThat(ask("d")).isEqualTo("d");
    }

    @Test
    void aSteerBringsWhatWasPostedSinceItsRunBegan() {
        job("chat:user");
        post("Sun at 4");
        send("a");
        HeldRun live = run();
        post(RAIN);
        send("where?");

        assertThat(live.absorb()).containsSubsequence(RAIN, "where?").doesNotContain("Sun");
        send("when?");
        assertThat(live.absorb()).isEqualTo("when?");
        live.end(RunResult.answer("So."));
        assertThat(ask("b")).isEqualTo("b");
    }

    @Test
    void aDeclinedSteerKeepsItForItsFollowUp() {
        job("chat:user");
        send("a");
        HeldRun live = run();
        post(RAIN);
        send("where?");
        assertThat(live.take()).contains(RAIN);
        live.decline();
        live.end(RunResult.answer("So."));
        pass(1000);
        assertThat(answer()).containsSubsequence(RAIN, "where?");
    }

    @Test
    void aFreshConversationKnowsOnlyThePostsSinceItBegan() {
        job("chat:user");
        post("Sun at 4");
        send("/new");
        post(RAIN);
        crash();
        assertThat(ask("where?")).contains(RAIN).doesNotContain("Sun");
    }

    @Test
    void aConversationThatIsRenewedFromElsewhereForgetsThemToo() {
        job("chat:user");
        ask("hello");
        post(RAIN);
        laneway.send(Submission.to("unrelated", "/new").build());
        assertThat(ask("a")).contains(RAIN);
        post(RAIN);
        laneway.send(Submission.to(SESSION, "/new").build());
        assertThat(ask("b")).isEqualTo("b");
    }

    @Test
    void aFailedFiringIsKnownButNotAsTheAgentsOwnWords() {
        job("chat:user");
        laneway.cron().run("weather");
        run().end(RunResult.failed("no model"));
        assertThat(ask("why?"))
                .contains("Laneway posted", "failed: the agent failed")
                .doesNotContain("You posted");
    }

    @Test
    void aHeartbeatsAlertIsHandedOverOnlyIfItRanInAnotherConversation() {
        start("{ agents: { defaults: { heartbeat: { every: '1m', prompt: 'beat', deliverTo: 'chat:user' } } } }");
        for (String said : List.of("Disk full!", "All quiet. HEARTBEAT_OK")) {
            pass(60_000);
            run().end(RunResult.answer(said));
        }
        assertThat(ask("which?")).contains("a heartbeat", "Disk full!").doesNotContain("quiet");

        pass(60_000);
        run().end(RunResult.answer("Still full!"));
        assertThat(ask("still?")).isEqualTo("still?");
    }

    @Test
    void onlyTheNewestAreKeptAndTheRestAreCounted() {
        job("chat:user");
        for (int i = 1; i <= 12; i++) {
            post("Report " + i + ".");
        }
        assertThat(ask("so?"))
                .containsSubsequence("7 earlier posts", "Report 8.", "Report 12.", "so?")
                .doesNotContain("Report 7.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "雨", "🌧"})
    void longPostsAreCutSoThatTheWholeTurnStaysSmall(String letter) {
        job("chat:user");
        post("Older. " + letter.repeat(50_000));
        post("Newer. " + letter.repeat(50_000));
        String prompt = ask("q".repeat(1000));

        assertThat(prompt).contains("1 earlier post ", "Newer. " + letter.repeat(300), "The rest is cut");
        assertThat(prompt.getBytes(UTF_8))
                .hasSizeLessThanOrEqualTo(3000)
                .asString(UTF_8)
                .isEqualTo(prompt);
    }

    @Test
    void aLongMessageOrTextFileGoesAloneButAnImageDoesNot() {
        job("chat:user");
        post(RAIN);
        assertThat(ask("q".repeat(2900))).doesNotContain(RAIN);
        receive(direct("user", "a").attachment(Attachment.of("a.txt", "text/plain", new byte[2900])));
        assertThat(answer()).doesNotContain(RAIN);
        receive(direct("user", "b").attachment(Attachment.of("b.png", "image/png", new byte[2900])));
        assertThat(answer()).contains(RAIN);
    }

    @Test
    void aPostIsStoredWithItsReplyAndCostsATurnNoCommit() {
        job("chat:user");
        int before = store.commits.size();
        ask("a");
        int plainTurn = store.commits.size() - before;
        post(RAIN);
        assertThat(store.commits)
                .filteredOn(changes -> changes.stream()
                        .anyMatch(change -> change instanceof Change.PutValue put
                                && put.space().equals("posts")))
                .singleElement()
                .matches(changes -> changes.stream().anyMatch(Change.AddReply.class::isInstance));

        before = store.commits.size();
        ask("b");
        assertThat(store.commits.size() - before).isEqualTo(plainTurn);
    }

    @Test
    void aCommitThatFailsAtFirstStoresThePostOnce() {
        job("chat:user");
        laneway.cron().run("weather");
        HeldRun firing = run();
        store.fill();
        firing.end(RunResult.answer(RAIN));
        pass(5000);
        store.mend();
        pass(60_000);
        assertThat(ask("where?")).containsOnlyOnce(RAIN);
    }
}
