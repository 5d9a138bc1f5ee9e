package dev.laneway.acceptance.crash;

import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.crash.Evidence.Sent;
import dev.laneway.acceptance.rig.Client;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Tells when sessions are answered, and how long they had to wait. A round sends one message to each of so many sessions that
 * every node has some of them, and ends when all have their outcomes.
 */
final class Probes {
    private static final int SESSIONS = 18;
    private static final int FIRST_CHAT = 1_000_000;
    private static final Duration BETWEEN_ROUNDS = Duration.ofMillis(500);

    private final AnyNode gateway;
    private final Queue<Sent> sent = new ConcurrentLinkedQueue<>();
    private final Queue<String> readmitted = new ConcurrentLinkedQueue<>();
    private final AtomicInteger chats = new AtomicInteger(FIRST_CHAT);

    Probes(AnyNode gateway) {
        this.gateway = gateway;
    }

    /** Makes round after round through these nodes, from now on, in sessions of its own. */
    Watch watch(IntPredicate through) {
        return new Watch(through);
    }

    void addTo(Evidence evidence) {
        evidence.sent().addAll(sent);
        evidence.readmitted().addAll(readmitted);
    }

    private void round(int firstChat, int position, IntPredicate through) {
        List<CompletableFuture<Void>> probes = IntStream.range(firstChat, firstChat + SESSIONS)
                .mapToObj(chat -> CompletableFuture.runAsync(
                        () -> probe(Labels.of(chat, position), through), Thread::startVirtualThread))
                .toList();
        probes.forEach(CompletableFuture::join);
    }

    /** Asks by sending again when no event comes, since a fault can cut one off. */
    private void probe(String label, IntPredicate through) {
        sent.add(new Sent(label, "followup", false));
        Map<String, Object> message = Client.message("probe" + Labels.chat(label), label, label);
        String status = send(message, through);
        while (Set.of("started", "in_flight").contains(status)
                && !gateway.awaitOutcome(label, BETWEEN_ROUNDS.multipliedBy(2))) {
            status = send(message, through);
            if (status.equals("started")) {
                readmitted.add(label);
            }
        }
    }

    private String send(Map<String, Object> message, IntPredicate through) {
        return gateway.send(message, through).at("/payload/status").asString("");
    }

    final class Watch {
        private final Queue<Round> ended = new ConcurrentLinkedQueue<>();
        private final Thread thread;
        private final CountDownLatch stopped = new CountDownLatch(1);

        private Watch(IntPredicate through) {
            int firstChat = chats.getAndAdd(SESSIONS);
            thread = Thread.startVirtualThread(() -> {
                do {
                    long began = System.nanoTime();
                    round(firstChat, ended.size() + 1, through);
                    ended.add(new Round(began, Duration.ofNanos(System.nanoTime() - began)));
                } while (!awaitUninterruptibly(stopped, BETWEEN_ROUNDS));
            });
        }

        /** Waits for the end of a round that began after this time. */
        void awaitAnswersSince(long time) {
            eventually(() -> assertThat(ended).as("sessions are answered again").anyMatch(round -> round.began > time));
        }

        void endAfterThisRound() {
            stopped.countDown();
        }

        /** Gives the time of the longest round. */
        Duration stop() {
            endAfterThisRound();
            eventually(() -> assertThat(thread.isAlive())
                    .as("sessions still wait for answers")
                    .isFalse());
            return ended.stream()
                    .map(Round::took)
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
        }
    }

    private record Round(long began, Duration took) {}
}
