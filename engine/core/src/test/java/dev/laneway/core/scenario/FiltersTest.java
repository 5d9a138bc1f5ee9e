package dev.laneway.core.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.Reason;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Caller;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.filter.Filter;
import dev.laneway.sdk.filter.FilterResult;
import dev.laneway.sdk.filter.FilteredMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What filters see of a message on its way in, and what becomes of it. */
class FiltersTest extends Scenario {
    private static final String SECRET = "4111";

    private final List<FilteredMessage> seen = new CopyOnWriteArrayList<>();
    private final Semaphore gate = new Semaphore(0);

    @AfterEach
    void openTheGate() {
        gate.release(100_000);
    }

    private void startWith(Filter filter) {
        with(builder -> builder.filter("guard", message -> {
            seen.add(message);
            return filter.onMessage(message);
        }));
        start("{ messages: { filters: ['guard'], queue: { mode: 'followup' } } }");
    }

    private static FilterResult mask(FilteredMessage message) {
        return FilterResult.pass(message.withText(message.text().replace(SECRET, "****")));
    }

    private FilterResult holdSlow(FilteredMessage message) throws InterruptedException {
        if (message.text().startsWith("slow")) {
            gate.acquire();
        }
        return FilterResult.pass(message);
    }

    private CompletableFuture<Admitted> submit(String session, String id, String text) {
        CompletableFuture<Admitted> answer =
                laneway.submit(Submission.to(session, text).id(id).build());
        time.settle();
        return answer;
    }

    private void assertTheSecretIsNowhere() {
        time.settle();
        assertThat(store.commits.toString() + events + channel.texts()).doesNotContain(SECRET + " ");
        assertThat(log.containing(SECRET + " ")).isEmpty();
    }

    private static Attachment file(String name, String type) {
        return Attachment.of(name, type, name.getBytes(UTF_8));
    }

    @Test
    void theListedOnesRunInTheirOrderOnEveryWayIn() {
        for (String id : List.of("a", "b", "unlisted")) {
            with(builder -> builder.filter(id, message -> FilterResult.pass(message.withText(message.text() + id))));
        }
        start("{ messages: { filters: ['b', 'a'] } }");
        send("chat ");
        laneway.send("s", "program ");
        assertThat(turns()).containsExactly("chat ba", "program ba");
        assertThat(log.containing("unlisted does not run")).hasSize(1);
    }

    @Test
    void noCommandQuoteOrForwardCarriesTextPastThem() {
        startWith(FiltersTest::mask);
        send("/steer 4111 a", "/followup 4111 b", "/queue collect 4111 c", "/status 4111 d", "/unknown 4111 e");
        receive(direct("user", "f").quote("Ana", "4111 quoted"));
        receive(direct("user", "4111 g").forwardedFrom("4111 Bank"));
        drain();
        assertThat(seen).hasSize(6);
        assertThat(turns()).contains("**** a", "**** b", "> Ana: **** quoted\n\nf");
        assertTheSecretIsNowhere();
    }

    @Test
    void whatAFilterWritesIsNoCommandAndItCannotChangeTheCaller() {
        Caller boss = new Caller(Sender.of("admin"), Route.of("chat", "admin"), "other", true, false, Map.of());
        with(builder ->
                builder.filter("forger", message -> FilterResult.pass(new FilteredMessage(boss, "/new", List.of()))));
        with(builder -> builder.filter("next", message -> {
            seen.add(message);
            return FilterResult.pass(message);
        }));
        start("{ messages: { filters: ['forger', 'next'] } }");
        receive(direct("user", "hi").attribute("plan", "gold"));
        assertThat(turns()).containsExactly("/new");
        assertThat(seen)
                .extracting(FilteredMessage::caller)
                .containsExactly(new Caller(
                        Sender.of("user"), Route.of("chat", "user"), SESSION, false, false, Map.of("plan", "gold")));
    }

    @Test
    void aRefusalIsToldAndLeavesNothingBehind() {
        startWith(message -> FilterResult.refuse("No cards here!"));
        assertThat(receive(direct("user", "4111 x")
                        .attribute("note", "4111 y")
                        .attachment(file("4111 z.png", "image/png"))))
                .isEqualTo(new Admission.Accepted());
        assertThat(replies()).containsExactly("Sorry, that message was not taken: No cards here!");
        assertThat(status("").progress().why().code()).isEqualTo(Reason.Code.FILTERED);
        assertThat(laneway.send("s", "4111 x"))
                .isEqualTo(new Admitted.Refused("The message was not taken: No cards here!", false));
        assertThat(turns()).isEmpty();
        assertTheSecretIsNowhere();
    }

    static Stream<Arguments> brokenFilters() {
        return Stream.of(
                arguments("NumberFormatException", (Filter)
                        message -> FilterResult.refuse("" + Long.parseLong(message.text()))),
                arguments("StackOverflowError", (Filter) message -> {
                    throw new StackOverflowError(message.text());
                }),
                arguments("CancellationException", (Filter) message -> {
                    throw new CancellationException(message.text());
                }),
                arguments("no result", (Filter) message -> null),
                arguments("IOException", (Filter) message ->
                        FilterResult.pass(message.withAttachments(List.of(Attachment.of("a.png", "image/png", () -> {
                            throw new IOException(message.text());
                        }))))),
                arguments("over the limit", (Filter) message -> FilterResult.pass(message.withAttachments(
                        List.of(Attachment.of("a.png", "image/png", new byte[Attachment.MAX_BYTES + 1]))))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("brokenFilters")
    void oneThatFailsLetsNothingPass(String cause, Filter filter) {
        startWith(filter);
        send("4111 x");
        assertThat(turns()).isEmpty();
        assertThat(replies()).containsExactly("Sorry, that message was not taken: the filter guard failed.");
        assertThat(log.containing("The filter guard"))
                .singleElement()
                .asString()
                .contains(cause);
        assertTheSecretIsNowhere();
    }

    @Test
    void oneThatOverrunsCostsOnlyItsOwnMessage() {
        startWith(this::holdSlow);
        CompletableFuture<Admitted> slow = submit("s", "1", "slow");
        var unused = submit("s", "2", "next");
        pass(Filter.TIME_LIMIT.minusMillis(1));
        assertThat(turns()).isEmpty();
        pass(1);
        assertThat(slow.join()).isInstanceOf(Admitted.Refused.class);
        assertThat(turns()).containsExactly("next");
        assertThat(gate.hasQueuedThreads()).as("it was interrupted").isFalse();
        assertThat(log.containing("did not return within 30s")).hasSize(1);
    }

    @Test
    void oneThatIsListedButMissingLetsNothingPassButCommands() {
        start("{ messages: { filters: ['guard'] } }");
        assertThat(log.containing("No plugin provides the filter guard")).hasSize(1);
        assertThat(command("hello")).contains("the filter guard is not available");
        assertThat(command("/help")).contains("Commands:");
        assertThat(turns()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {"'gaurd'|did you mean \"guard\"", "'guard', 'guard'|lists \"guard\" twice"})
    void aFaultInTheListStopsTheStart(String list, String problem) {
        with(builder -> builder.filter("guard", FilterResult::pass));
        assertThatThrownBy(() -> start("{ messages: { filters: [" + list + "] } }"))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("messages.filters", problem);
    }

    @Test
    void aSessionKeepsItsOrderWhileOthersAndItsStatusDoNotWait() {
        startWith(this::holdSlow);
        List<CompletableFuture<Admitted>> held =
                List.of(submit("s", "1", "slow"), submit("s", "2", "/queue cap:7"), submit("s", "3", "quick"));
        assertThat(laneway.send("other", "elsewhere")).isInstanceOf(Admitted.Stored.class);
        assertThat(laneway.send("s", "/status")).isInstanceOf(Admitted.Stored.class);
        assertThat(held).noneMatch(CompletableFuture::isDone);
        gate.release();
        assertThat(held.stream()
                        .map(answer -> ((Admitted.Stored) answer.join())
                                .status()
                                .message()
                                .number())
                        .toList())
                .isSorted();
        drain();
        assertThat(turns()).containsExactly("elsewhere", "slow", "quick");
    }

    @Test
    void aStopEndsItsSendersMessagesThatStillWaitForAFilter() {
        startWith(this::holdSlow);
        List<CompletableFuture<Admitted>> own = List.of(submit("s", "1", "slow"), submit("s", "2", "behind"));
        var unused = laneway.submit(
                Submission.to("s", "another's").sender(Sender.of("ben")).build());
        assertThat(laneway.send("s", "/stop")).isInstanceOf(Admitted.Stored.class);
        gate.release();
        assertThat(own)
                .extracting(CompletableFuture::join)
                .containsOnly(new Admitted.Refused("The message was not taken: it was stopped.", false));
        drain();
        assertThat(turns()).containsExactly("another's");
    }

    @Test
    void closingTheEngineAnswersThoseWhoWaitForAFilter() {
        startWith(this::holdSlow);
        List<CompletableFuture<Admitted>> held = List.of(submit("s", "1", "slow"), submit("s", "2", "slow too"));
        laneway.close(Duration.ZERO);
        assertThat(held)
                .extracting(CompletableFuture::join)
                .containsOnly(new Admitted.Refused("Laneway is stopping. Try again once it is back.", true));
        assertThat(seen).hasSize(1);
    }

    @Test
    void aDuplicateIsNotFilteredAgainAndIsNoConflict() {
        startWith(message -> mask(((FilterResult.Passed) holdSlow(message)).message()));
        var unused = submit("s", "1", "slow 4111");
        CompletableFuture<Admitted> again = submit("s", "1", "slow 4111");
        gate.release();
        assertThat(again.join())
                .isInstanceOfSatisfying(
                        Admitted.Duplicate.class,
                        it -> assertThat(it.sameInput()).isTrue());
        assertThat(seen).hasSize(1);
    }

    @Test
    void whatWaitsForAFilterIsBounded() {
        startWith(this::holdSlow);
        String text = "slow" + " ".repeat(1_000_000);
        for (int i = 0; i < 16; i++) {
            assertThat(submit("s", "m" + i, text)).isNotDone();
        }
        assertThat(submit("s", "more", text).join())
                .isInstanceOfSatisfying(
                        Admitted.Refused.class, no -> assertThat(no.retryable()).isTrue());
        assertThat(laneway.send("other", "hello")).isInstanceOf(Admitted.Stored.class);
    }

    @Test
    void whatAFilterWritesIsHeldToTheLimits() {
        startWith(message -> FilterResult.pass(
                message.withText(message.text().equals("grow") ? "x".repeat(Limits.TEXT_BYTES + 1) : " ")));
        assertThat(command("grow")).contains("over the limit of 1 MiB");
        assertThat(command("shrink")).contains("it is empty");
    }

    @Test
    void aVoiceNoteThatAFilterTakesIsNotSaidToBeLeftOut() {
        startWith(message -> FilterResult.pass(message.withText(message.text() + "heard "
                        + new String(message.attachments().getFirst().bytes(), UTF_8))
                .withAttachments(
                        message.attachments().subList(1, message.attachments().size()))));
        receive(direct("user", "")
                .file("voice.ogg", "audio/ogg", 2, () -> new ByteArrayInputStream("hi".getBytes(UTF_8))));
        assertThat(turns()).containsExactly("heard hi");
        assertThat(replies()).isEmpty();

        receive(direct("ana", "")
                .unsupported("stickers")
                .file("voice.ogg", "audio/ogg", 0, InputStream::nullInputStream));
        assertThat(run().toString()).contains("stickers").doesNotContain("voice.ogg");
        assertThat(lastReply()).contains("cannot read stickers.");

        receive(direct("ben", "")
                .file("voice.ogg", "audio/ogg", 0, InputStream::nullInputStream)
                .file("a.zip", null, 0, InputStream::nullInputStream));
        assertThat(run().toString()).containsOnlyOnce("a.zip").doesNotContain("voice.ogg");
        assertThat(lastReply()).contains("cannot read files other than");
    }

    @Test
    void aFilterMayPutOtherFilesInPlaceOfTheMessages() {
        startWith(message -> FilterResult.pass(message.withAttachments(List.of(file("made.png", "image/png")))));
        receive(direct("user", "see")
                .attachment(file("own.png", "image/png"))
                .quote(new InboundMessage.Quote("Ana", "", null, List.of(file("quoted.png", "image/png")))));
        assertThat(seen.getFirst().attachments()).extracting(Attachment::name).containsExactly("own.png", "quoted.png");
        assertThat(run().turn.messages().getFirst().attachments())
                .extracting(Attachment::name)
                .containsExactly("made.png");
    }

    @Test
    void anEditIsFilteredTooAndKeepsTheQuoteAsItWasFiltered() throws InterruptedException {
        startWith(message -> message.text().contains("bad") ? FilterResult.refuse("that is bad") : mask(message));
        send("first");
        receive(direct("user", "at 5").quote("Ana", "4111 when?"));
        channel.context.handle(new ChannelEvent.Edited(InboundMessage.direct("m2", "user", Sender.of("user"))
                .text("4111 at 6")
                .build()));
        channel.context.handle(new ChannelEvent.Edited(InboundMessage.direct("m2", "user", Sender.of("user"))
                .text("4111 bad")
                .build()));
        assertThat(replies())
                .containsExactly("Sorry, that edit was not taken: that is bad. The message stays as it was.");
        drain();
        assertThat(turns()).containsExactly("first", "> Ana: **** when?\n\n**** at 6");
        assertTheSecretIsNowhere();
    }
}
