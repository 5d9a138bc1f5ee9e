package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.verifyStarted;
import static dev.laneway.testkit.Contract.describe;
import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;
import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/**
 * Adds the rules of {@link WebhookChannel} to a {@link ChannelAdapterContract}. No port is opened: the suite calls
 * {@link WebhookChannel#handle} as the engine does. Let the user write like this:
 *
 * {@snippet :
 * protected void userWrites(String text) throws Exception {
 *     callWebhook(webhookBody(text));
 * }
 * }
 */
public interface WebhookChannelContract {
    /** The body with which the platform says that the user has written this. Each call makes a new message. */
    String webhookBody(String text) throws Exception;

    /** A request with the platform's proof for this body, which may be malformed. The suite adds the body. */
    WebhookRequest.Builder signed(String body) throws Exception;

    /** As {@link #signed}, but with a proof that was made with the wrong secret. */
    WebhookRequest.Builder forged(String body) throws Exception;

    /** Whether the proof is a signature of the body. Return false if it is only a token. */
    default boolean proofCoversBody() {
        return true;
    }

    /**
     * Delivers a signed request as a platform does, and returns at once. Requests go one at a time and in order. Each is
     * repeated after status 429 or a server's error, also across a restart.
     */
    default void callWebhook(String body) throws Exception {
        requireNonNull(Contract.suiteOf(this, ChannelAdapterContract.class).underTest, "No contract test is under way")
                .webhook()
                .push(genuine(body));
    }

    @Test
    default void hook1_aRequestWithoutProofIsRefusedAndStoresNothing() {
        verifyStarted(this, Rule.HOOK_1, tested -> {
            String text = uniqueWord();
            String body = webhookBody(text);
            WebhookRequest genuine = genuine(body);
            requireRefused(
                    tested,
                    "no proof",
                    WebhookRequest.builder(genuine.method())
                            .account(genuine.account())
                            .body(body));
            requireRefused(tested, "a forged proof", forged(body).body(body));
            if (proofCoversBody()) {
                requireRefused(
                        tested,
                        "another body's proof",
                        signed(webhookBody(uniqueWord())).body(body));
                requireRefused(
                        tested, "a space added after signing", signed(body).body(body + " "));
            }
            require(tested.never(() -> tested.arrivals() > 0), "a refused request reached " + tested.context());

            requireSuccess(respond(tested, genuine));
            tested.awaitAccepted(text);
        });
    }

    @Test
    default void hook2_successMeansThatAllIsStored() {
        verifyStarted(this, Rule.HOOK_2, tested -> {
            FakeChannelContext context = tested.context();
            WebhookChannel channel = tested.as(WebhookChannel.class);
            String text = uniqueWord();
            WebhookRequest request = genuine(webhookBody(text));
            context.inbox().failPuts(true);
            context.answerWith(message -> new Admission.TryLater("the store cannot write"));

            Future<WebhookResponse> first = Contract.begin("handle()", () -> WebhookCalls.respond(channel, request));
            require(tested.eventually(() -> first.isDone() || tested.arrivals() > 0), "nothing came to " + context);
            require(
                    tested.never(() -> first.isDone() && WebhookCalls.isSuccess(first.get())),
                    "a request was confirmed while the store could not write");

            context.inbox().failPuts(false);
            context.answerWith(message -> new Admission.Accepted());
            if (!WebhookCalls.isSuccess(
                    Contract.result("handle()", tested.suite().patience(), first))) {
                requireSuccess(respond(tested, request));
            }
            require(
                    !context.inbox().stored().isEmpty() || !context.accepted().isEmpty(),
                    "a request was confirmed, and nothing was stored in " + context);
            tested.awaitAccepted(text);
        });
    }

    @Test
    default void hook3_aRequestThatComesTwiceMakesOneMessage() {
        verifyStarted(this, Rule.HOOK_3, tested -> {
            List<String> texts = List.of(uniqueWord(), uniqueWord());
            WebhookRequest repeated = genuine(webhookBody(texts.getFirst()));
            requireSuccess(respond(tested, repeated));
            respond(tested, repeated);
            tested.restart();
            respond(tested, repeated);
            requireSuccess(respond(tested, genuine(webhookBody(texts.getLast()))));

            tested.awaitAccepted(texts.getLast());
            tested.requireAccepted(texts);
        });
    }

    @Test
    default void hook4_anUnreadableBodyGetsAnAnswerAndTheNextIsServed() {
        verifyStarted(this, Rule.HOOK_4, tested -> {
            WebhookChannel channel = tested.as(WebhookChannel.class);
            for (String body : List.of("", "{", "{}", "[]", "null", "%zz=&=", "<a>", "\u0000", "[".repeat(10_000))) {
                WebhookRequest request = genuine(body);
                String call = "handle() of " + describe(body);
                require(
                        Contract.call(call, tested.suite().patience(), () -> channel.handle(request) != null),
                        call + " returned null");
            }
            String text = uniqueWord();
            requireSuccess(respond(tested, genuine(webhookBody(text))));
            tested.awaitAccepted(text);
        });
    }

    private WebhookRequest genuine(String body) throws Exception {
        return signed(body).body(body).build();
    }

    private static WebhookResponse respond(ChannelUnderTest tested, WebhookRequest request) throws Exception {
        WebhookChannel channel = tested.as(WebhookChannel.class);
        return Contract.call("handle()", tested.suite().patience(), () -> WebhookCalls.respond(channel, request));
    }

    private static void requireRefused(ChannelUnderTest tested, String with, WebhookRequest.Builder request)
            throws Exception {
        WebhookResponse response = respond(tested, request.build());
        require(response.status() / 100 == 4, "a request with " + with + " got " + response);
    }

    private static void requireSuccess(WebhookResponse response) {
        require(WebhookCalls.isSuccess(response), "the platform's own request got " + response);
    }
}
