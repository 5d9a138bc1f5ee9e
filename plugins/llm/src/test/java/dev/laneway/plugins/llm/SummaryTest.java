package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.errand;
import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.fake.ScriptedModel.Script;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testkit.FakeSubagents;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** History that no longer fits is summarised, in steps so large that the start of a request seldom changes. */
class SummaryTest extends EveryDialect {
    private static final int TURNS = 40;

    @BeforeEach
    void reasonAndAnswer() {
        rig.script(exchange -> exchange.think("plan").answer("Noted."));
    }

    @Test
    void eachRequestExtendsTheOneBeforeUntilASummaryTakesMuchOfTheHistory() throws Exception {
        rig.set("contextTokens", 4000);

        talk();

        List<ModelRequest> requests = model.requests();
        assertThat(requests).filteredOn(ModelRequest::asksForSummary).hasSizeBetween(2, 8);
        assertThat(requests)
                .allMatch(request -> request.tokens() <= 4000 && request.model().equals("scripted"));
        List<String> before = List.of();
        int summaries = 0;
        boolean summarised = false;
        for (ModelRequest request : requests) {
            List<String> now = request.rawTranscript();
            if (request.asksForSummary()) {
                summaries++;
                summarised = true;
            } else if (!now.equals(before)) {
                if (summarised) {
                    assertThat(now.getFirst()).contains("Summary " + summaries + ".");
                    assertThat(now.size()).isLessThanOrEqualTo(before.size() * 2 / 3);
                } else {
                    assertThat(now.subList(0, before.size())).isEqualTo(before);
                }
                before = now;
                summarised = false;
            }
        }
    }

    @Test
    void nothingLeavesTheHistoryWithoutHavingBeenGivenToASummary() throws Exception {
        rig.set("contextTokens", 4000);

        talk();

        List<String> summarised = model.requests().stream()
                .filter(ModelRequest::asksForSummary)
                .map(request -> request.body().toString())
                .toList();
        String seen = String.join("", summarised) + rig.lastRequest().body();
        assertThat(IntStream.range(0, TURNS)).allMatch(number -> seen.contains("fact " + number + " "));
        assertThat(summarised.get(1)).contains("Summary 1.");
    }

    @Test
    void aSummaryIsStored() throws Exception {
        rig.set("contextTokens", 4000);
        for (int number = 0; model.requests().stream().noneMatch(ModelRequest::asksForSummary); number++) {
            assertThat(number).isLessThan(TURNS);
            tell(number);
        }
        // The older part is about as long as one request takes, so it may have gone in two.
        int pieces = (int)
                model.requests().stream().filter(ModelRequest::asksForSummary).count();
        rig.stop();
        rig.conversation.crash();

        rig.ask("and now?");

        assertThat(rig.lastRequest().transcript().getFirst()).contains("Summary " + pieces + ".");
        assertThat(model.requests()).filteredOn(ModelRequest::asksForSummary).hasSize(pieces);
    }

    @Test
    void ifSummarisingFailsTheOldPartIsLeftOutAndTheTurnAnswered() throws Exception {
        rig.set("contextTokens", 4000).set("maxRetries", 0);
        List<Script> failures = List.of(
                exchange -> exchange.fail(500, "no"),
                Exchange::finish,
                exchange -> exchange.stream("Half").dropConnection());
        AtomicInteger asked = new AtomicInteger();
        model.summariseWith(
                exchange -> failures.get(asked.getAndIncrement() % 3).respond(exchange));

        talk();

        assertThat(asked).hasValueGreaterThanOrEqualTo(failures.size());
        assertThat(rig.lastRequest().body().toString()).doesNotContain("fact 0 ", "Half");
    }

    @Test
    void aSummaryThatIsItselfTooLongBreaksNoTurn() throws Exception {
        rig.set("contextTokens", 4000);
        model.summariseWith(says("word ".repeat(10_000)));

        talk();

        assertThat(model.requests())
                .anyMatch(ModelRequest::asksForSummary)
                .allMatch(request -> request.tokens() <= 4000);
    }

    @Test
    void aWindowSmallerThanTheSettingIsLearntFromItsRefusal() throws Exception {
        model.limitWindow(4000);

        talk();

        assertThat(rig.lastRequest().transcript().getFirst()).contains("Summary");
        assertThat(model.refusals())
                .filteredOn(body -> !body.contains("bound to"))
                .hasSizeLessThanOrEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Prompt exceeds max length", "exceeded model token limit: 4000", "请求无效"})
    void anyRefusalThatGoesAwayWithAShorterHistoryEndsInAnAnswer(String wording) throws Exception {
        Script limited = exchange -> {
            if (exchange.request().tokens() > 4000) {
                exchange.fail(400, wording);
            } else {
                exchange.answer("Noted.");
            }
        };
        model.follow(limited);
        model.summariseWith(limited);

        talk();

        assertThat(model.requests()).anyMatch(request -> request.tokens() > 4000);
    }

    @Test
    void aLongToolLoopIsSummarisedWithoutLosingItsTask() throws Exception {
        AtomicInteger steps = new AtomicInteger();
        rig.set("contextTokens", 4000).script(exchange -> {
            if (steps.incrementAndGet() < 20) {
                exchange.think("plan").callTools(errand("step " + steps));
            } else {
                exchange.answer("Finished.");
            }
        });
        FakeSubagents verbose = new FakeSubagents().onAsk(task -> RunResult.answer(task + " word".repeat(400)));

        assertThat(rig.start(rig.turn("the task").subagents(verbose)).awaitAnswer())
                .isEqualTo("Finished.");

        assertThat(rig.lastRequest().body().toString()).contains("the task", "Summary ", "step 19 word");
        assertThat(model.requests()).allMatch(request -> request.tokens() <= 4000);
    }

    private void talk() throws Exception {
        for (int number = 0; number < TURNS; number++) {
            tell(number);
        }
    }

    /** Each message has about 250 tokens. */
    private void tell(int number) throws Exception {
        String text = "fact " + number + " word".repeat(200);
        assertThat(rig.ask(text)).isEqualTo("Noted.");
        assertThat(rig.lastRequest().freshInput()).endsWith(text);
    }
}
