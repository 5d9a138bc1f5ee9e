package dev.laneway.benchmarks.cluster;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * New chats of the channel {@code http}, spread over some nodes' webhooks. Each sends its next message when the last is
 * answered, and repeats a request that does not bring the answer. Times are in nanoseconds.
 */
final class Sessions implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofMinutes(2);
    private static final Duration A_MOMENT = Duration.ofMillis(50);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Duration wait;
    private final Duration pause;
    private final List<Session> sessions;
    private volatile boolean closed;

    /**
     * @param wait how long one request waits for the answer
     * @param pause between an answer and the next message
     */
    Sessions(int count, List<Node> through, Duration wait, Duration pause) {
        this.wait = wait;
        this.pause = pause;
        sessions = IntStream.range(0, count)
                .mapToObj(each -> new Session(through.get(each % through.size()).webhook()))
                .toList();
    }

    /** Waits until every session has had such an answer, and tells when the last of them got its first. */
    long awaitForAll(Predicate<Answer> wanted) {
        long deadline = System.nanoTime() + LIMIT.toNanos();
        return sessions.stream()
                .mapToLong(session -> session.await(wanted, deadline).at)
                .max()
                .orElseThrow();
    }

    /** Adds up each session's own rate since this time. Answers come in waves, so a count would depend on where it began. */
    double turnsASecond(long from) {
        return sessions.stream()
                .map(session -> session.answers.stream()
                        .mapToLong(Answer::at)
                        .filter(at -> at >= from)
                        .summaryStatistics())
                .mapToDouble(times -> (times.getCount() - 1) * 1e9 / (times.getMax() - times.getMin()))
                .sum();
    }

    /** Waits for the messages that are open, so that they take no slot from the next measurement. */
    @Override
    public void close() {
        closed = true;
        sessions.forEach(session -> session.talk.join());
        http.shutdownNow();
    }

    /** @param node the one that called the model */
    record Answer(long at, int node) {}

    private final class Session {
        private final String chat = UUID.randomUUID().toString();
        private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
        private final CompletableFuture<Void> talk;

        Session(URI webhook) {
            talk = CompletableFuture.runAsync(() -> talk(webhook), Thread::startVirtualThread);
        }

        Answer await(Predicate<Answer> wanted, long deadline) {
            while (answers.stream().noneMatch(wanted)) {
                if (talk.isDone() || System.nanoTime() > deadline) {
                    talk.getNow(null);
                    throw new IllegalStateException("A session was not answered within " + LIMIT);
                }
                sleepUninterruptibly(A_MOMENT);
            }
            return answers.stream().filter(wanted).findFirst().orElseThrow();
        }

        private void talk(URI webhook) {
            while (!closed) {
                String body = "{\"id\":\"%d\",\"chat\":\"%s\",\"text\":\"Hello\"}".formatted(answers.size(), chat);
                JsonNode outcome = ask(HttpRequest.newBuilder(URI.create(webhook + "?wait=" + wait.toMillis() + "ms"))
                        .header("Authorization", "Bearer " + Node.TOKEN)
                        .timeout(wait.multipliedBy(2))
                        .POST(BodyPublishers.ofString(body))
                        .build());
                if (!outcome.path("outcome").asString().equals("answered")) {
                    throw new IllegalStateException("A message ended as " + outcome);
                }
                answers.add(new Answer(
                        System.nanoTime(), Integer.parseInt(outcome.path("text").asString())));
                sleepUninterruptibly(pause);
            }
        }

        private JsonNode ask(HttpRequest request) {
            long deadline = System.nanoTime() + LIMIT.toNanos();
            Optional<HttpResponse<String>> response = Optional.empty();
            while (System.nanoTime() < deadline) {
                response = http.sendAsync(request, BodyHandlers.ofString())
                        .handle((given, failure) -> Optional.ofNullable(given))
                        .join();
                if (response.isPresent() && response.get().statusCode() == 200) {
                    return JsonMapper.shared().readTree(response.get().body());
                }
                sleepUninterruptibly(A_MOMENT);
            }
            throw new IllegalStateException("A message was not answered within " + LIMIT + ": " + response);
        }
    }
}
