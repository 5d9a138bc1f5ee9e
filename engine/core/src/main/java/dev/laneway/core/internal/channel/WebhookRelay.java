package dev.laneway.core.internal.channel;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.laneway.core.internal.account.Accounts;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Takes a webhook's request to its account's node, and brings the answer back.
 *
 * <p>A webhook may take minutes and a call between nodes may not, so the answer is asked for in steps, under an id of the
 * request. The account's node starts a request once for each id. A request that a move cuts goes to the next owner, for which
 * it is at worst a repeat, as it is for the next adapter on one node.
 */
@Singleton
final class WebhookRelay {
    private static final Duration STEP = Duration.ofSeconds(3);
    private static final Duration FOR_THE_LIMIT = Duration.ofSeconds(1);
    private static final long PAUSE_MS = 100;

    /** For as long as a node may ask again for an answer that it did not get. */
    private static final long ANSWER_KEPT_MS = 2 * Webhook.WAIT_FOR_START_MS;

    private final Supervisors supervisors;
    private final Supervisors.Services services;
    private final Accounts accounts;
    private final Map<String, Semaphore> places = new ConcurrentHashMap<>();
    private final Map<String, Limit> limits = new ConcurrentHashMap<>();
    private final Map<String, CompletableFuture<Step>> inHand = new ConcurrentHashMap<>();

    @Inject
    WebhookRelay(Supervisors supervisors, Supervisors.Services services, Accounts accounts) {
        this.supervisors = supervisors;
        this.services = services;
        this.accounts = accounts;
        accounts.serve(WebhookCalls.class, Served::new);
    }

    /** The account's node checks the body again, so the last limit that it gave will do while it does not answer. */
    int maxBodyBytes(String account) {
        Limit known = limits.get(account);
        long now = services.time().now();
        if (known == null || now - known.askedAt > FOR_THE_LIMIT.toMillis()) {
            int bytes = services.deadlines()
                    .within(
                            FOR_THE_LIMIT,
                            accounts.at(account, WebhookCalls.class).maxBodyBytes())
                    .join()
                    .orElse(known == null ? Webhook.LARGEST_BODY : known.bytes);
            known = new Limit(bytes, services.time().now());
            limits.put(account, known);
        }
        return known.bytes;
    }

    WebhookResponse handle(String account, WebhookRequest request) throws InterruptedException {
        Optional<WebhookResponse> here = answerHere(account, request);
        if (here.isPresent()) {
            return here.get();
        }
        Semaphore room = places.computeIfAbsent(account, id -> new Semaphore(Webhook.MOST_REQUESTS));
        if (!room.tryAcquire()) {
            return Webhook.UNAVAILABLE;
        }
        try {
            return relay(accounts.at(account, WebhookCalls.class), Request.of(request));
        } finally {
            room.release();
        }
    }

    /** Empty if the account is not this node's, or has ceased to be before it could answer. */
    private Optional<WebhookResponse> answerHere(String account, WebhookRequest request) throws InterruptedException {
        Optional<Webhook> webhook = supervisors.webhook(account);
        if (webhook.isEmpty()) {
            return Optional.empty();
        }
        WebhookResponse response = webhook.get().handle(request);
        boolean hasMoved = response.status() == Webhook.UNAVAILABLE.status()
                && !supervisors.webhook(account).equals(webhook);
        return hasMoved ? Optional.empty() : Optional.of(response);
    }

    private WebhookResponse relay(WebhookCalls owner, Request request) throws InterruptedException {
        String id = UUID.randomUUID().toString();
        Timekeeper time = services.time();
        long heardAt = time.now();
        boolean isInHand = false;
        for (long leftMs = Webhook.WAIT_FOR_START_MS;
                leftMs > 0;
                leftMs = heardAt + Webhook.WAIT_FOR_START_MS - time.now()) {
            Step step = await(services.deadlines()
                            .within(Duration.ofMillis(leftMs), owner.answer(id, isInHand ? null : request)))
                    .orElse(Step.NOT_IN_HAND);
            if (step.response != null) {
                return step.response;
            }
            isInHand = step.isInHand;
            if (isInHand) {
                heardAt = time.now();
            } else {
                CountDownLatch paused = new CountDownLatch(1);
                time.after(PAUSE_MS, paused::countDown);
                paused.await();
            }
        }
        return Webhook.UNAVAILABLE;
    }

    private static <T> T await(CompletableFuture<T> neverFailing) throws InterruptedException {
        try {
            return neverFailing.get();
        } catch (ExecutionException never) {
            throw new AssertionError(never);
        }
    }

    private record Limit(int bytes, long askedAt) {}

    /** @param isInHand whether the account's node has the request */
    record Step(boolean isInHand, @Nullable WebhookResponse response) {
        static final Step NOT_IN_HAND = new Step(false, null);
        static final Step NOT_YET = new Step(true, null);
    }

    @SuppressWarnings("ArrayRecordComponent") // It is only carried, and never compared.
    record Request(String method, String account, Map<String, String> query, Map<String, String> headers, byte[] body) {
        static Request of(WebhookRequest request) {
            return new Request(request.method(), request.account(), request.query(), request.headers(), request.body());
        }

        WebhookRequest rebuilt() {
            WebhookRequest.Builder request =
                    WebhookRequest.builder(method).account(account).body(body);
            query.forEach(request::query);
            headers.forEach(request::header);
            return request.build();
        }
    }

    interface WebhookCalls {
        CompletableFuture<Integer> maxBodyBytes();

        /** Starts a request or goes on waiting for it. The request is null if the node has said that it has it. */
        CompletableFuture<Step> answer(String id, @Nullable Request request);
    }

    private final class Served implements WebhookCalls {
        private final String account;

        Served(String account) {
            this.account = account;
        }

        @Override
        public CompletableFuture<Integer> maxBodyBytes() {
            return completedFuture(
                    supervisors.webhook(account).map(Webhook::maxBodyBytes).orElse(Webhook.LARGEST_BODY));
        }

        @Override
        public CompletableFuture<Step> answer(String id, @Nullable Request request) {
            CompletableFuture<Step> work = inHand.get(id);
            if (work == null && request != null) {
                work = accounts.apart(() -> carryOut(request));
                inHand.put(id, work);
                // One that a move has cut may come back with the account, and must then be started again.
                var unused = work.whenComplete((step, failure) -> services.time()
                        .after(failure == null && step.isInHand ? ANSWER_KEPT_MS : 0, () -> inHand.remove(id)));
            }
            return work == null
                    ? completedFuture(Step.NOT_IN_HAND)
                    : services.deadlines().within(STEP, work).thenApply(step -> step.orElse(Step.NOT_YET));
        }

        private Step carryOut(Request request) {
            try {
                return answerHere(account, request.rebuilt())
                        .map(response -> new Step(true, response))
                        .orElse(Step.NOT_IN_HAND);
            } catch (InterruptedException e) {
                return Step.NOT_IN_HAND;
            }
        }
    }
}
