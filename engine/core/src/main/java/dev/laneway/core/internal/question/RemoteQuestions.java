package dev.laneway.core.internal.question;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.message.OpenQuestion;
import dev.laneway.core.message.Requester;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reaches the questions of the other nodes, and serves this node's to them. */
@Singleton
final class RemoteQuestions {
    private static final int REMEMBERED = 1000;
    private static final int TRIES_TO_TELL = 10;
    private static final long RETRY_MS = 500;

    private final LocalQuestions local;
    private final Peers peers;
    private final Timekeeper time;

    /** The other nodes' questions that this node has shown, oldest first. Guarded by this. */
    private final SequencedSet<Shown> shown = new LinkedHashSet<>();

    @Inject
    RemoteQuestions(LocalQuestions local, Peers peers, Timekeeper time) {
        this.local = local;
        this.peers = peers;
        this.time = time;
        peers.serveNode(QuestionCalls.class, new Served());
    }

    void shownAt(String id, String place) {
        Shown question = new Shown(id, place);
        synchronized (this) {
            shown.add(question);
            if (shown.size() > REMEMBERED) {
                shown.removeFirst();
            }
        }
        tell(question, TRIES_TO_TELL);
    }

    private void tell(Shown question, int tries) {
        var unused = peers.askOthers(QuestionCalls.class, node -> node.shownAt(question.id, question.place))
                .thenAccept(answers -> {
                    if (!answers.containsValue(true) && !isFromAll(answers) && tries > 1) {
                        time.after(RETRY_MS, () -> tell(question, tries - 1));
                    }
                });
    }

    boolean isShownAt(String place) {
        for (Shown question : shownAt(place)) {
            if (find(question.id).isPresent()) {
                return true;
            }
            synchronized (this) {
                shown.remove(question);
            }
        }
        return false;
    }

    private synchronized List<Shown> shownAt(String place) {
        return shown.stream().filter(question -> question.place.equals(place)).toList();
    }

    boolean dismiss(String id, Requester requester) {
        return ask(node -> node.dismiss(id, requester)).containsValue(true);
    }

    List<OpenQuestion> listWith(List<OpenQuestion> own) {
        return Stream.concat(
                        own.stream(), ask(QuestionCalls::list).values().stream().flatMap(List::stream))
                .sorted(Comparator.comparing(OpenQuestion::expiresAt))
                .toList();
    }

    Optional<OpenQuestion> find(String id) {
        return ask(node -> node.find(id)).values().stream()
                .flatMap(Optional::stream)
                .findFirst();
    }

    /**
     * An answer in the question's own session is left to that session's commit loop, which is on the question's node, and
     * stores the reply ahead of the run's next words. Any other goes to the node that has the question.
     */
    Optional<String> answer(Respondent from, @Nullable String id, Response response) {
        Map<String, Match> matches = matches(from, id);
        Optional<String> repeated = matches.values().stream()
                .flatMap(match -> Stream.ofNullable(match.earlierReply()))
                .findFirst();
        if (repeated.isPresent()) {
            return repeated;
        }
        List<Match.Open> open =
                matches.values().stream().flatMap(it -> it.open().stream()).toList();
        if (!open.isEmpty() && open.stream().allMatch(it -> it.session().equals(from.session()))) {
            return Optional.empty();
        }
        List<Match.Open> own = open.stream().filter(Match.Open::mayAnswer).toList();
        if (own.size() > 1) {
            return Optional.of(
                    LocalQuestions.askForId(own.stream().map(Match.Open::id).toList()));
        }
        Predicate<Match> decides = open.isEmpty()
                ? Match::hasClosed
                : match -> match.open().contains((own.isEmpty() ? open : own).getFirst());
        return matches.entrySet().stream()
                .filter(match -> decides.test(match.getValue()))
                .findFirst()
                .map(match -> CommitLoop.await(
                        peers.on(match.getKey(), QuestionCalls.class).answer(from, id, response)));
    }

    /** By node. Without an id, an answer counts only if there is one question, which takes every node to tell. */
    private Map<String, Match> matches(Respondent from, @Nullable String id) {
        Map<String, Match> matches = new HashMap<>(ask(node -> node.match(from, id)));
        boolean isFromAll = isFromAll(matches);
        matches.put(peers.self(), local.match(from, id));
        boolean isFound = id != null
                && matches.values().stream()
                        .anyMatch(match -> match.hasClosed() || !match.open().isEmpty());
        if (!isFromAll && !isFound) {
            throw new StoreException(
                    StoreException.Kind.UNAVAILABLE, "A node that may have the question does not answer.", null);
        }
        return matches;
    }

    private <A> Map<String, A> ask(Function<QuestionCalls, CompletableFuture<A>> call) {
        return peers.askOthers(QuestionCalls.class, call).join();
    }

    private boolean isFromAll(Map<String, ?> answers) {
        return peers.others().stream().allMatch(other -> answers.containsKey(other.id()));
    }

    private record Shown(String id, String place) {}

    interface QuestionCalls {
        CompletableFuture<Boolean> shownAt(String id, String place);

        CompletableFuture<Boolean> dismiss(String id, Requester requester);

        CompletableFuture<List<OpenQuestion>> list();

        CompletableFuture<Optional<OpenQuestion>> find(String id);

        CompletableFuture<Match> match(Respondent from, @Nullable String id);

        CompletableFuture<String> answer(Respondent from, @Nullable String id, Response response);
    }

    private final class Served implements QuestionCalls {
        @Override
        public CompletableFuture<Boolean> shownAt(String id, String place) {
            return completedFuture(local.shownAt(id, place));
        }

        @Override
        public CompletableFuture<Boolean> dismiss(String id, Requester requester) {
            return completedFuture(local.dismiss(id, requester));
        }

        @Override
        public CompletableFuture<List<OpenQuestion>> list() {
            return completedFuture(local.list());
        }

        @Override
        public CompletableFuture<Optional<OpenQuestion>> find(String id) {
            return completedFuture(local.find(id));
        }

        @Override
        public CompletableFuture<Match> match(Respondent from, @Nullable String id) {
            return completedFuture(local.match(from, id));
        }

        @Override
        public CompletableFuture<String> answer(Respondent from, @Nullable String id, Response response) {
            return completedFuture(local.answer(from, id, response));
        }
    }
}
