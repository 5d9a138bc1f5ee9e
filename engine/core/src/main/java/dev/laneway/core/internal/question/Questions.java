package dev.laneway.core.internal.question;

import dev.laneway.core.api.OpenQuestions;
import dev.laneway.core.internal.commit.Numbers;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.OpenQuestion;
import dev.laneway.core.message.Requester;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.question.Question;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The open questions of all nodes. Each is in the memory of its run's node, which alone decides it, so it is decided once.
 * In a cluster, a method that is not said never to block may wait for the other nodes.
 */
@Singleton
public final class Questions implements OpenQuestions {
    private final LocalQuestions local;
    private final Optional<RemoteQuestions> remote;
    private final Numbers numbers;
    private volatile boolean hasChannels = true;

    @Inject
    Questions(LocalQuestions local, Peers peers, Provider<RemoteQuestions> remote, Numbers numbers) {
        this.local = local;
        this.remote = peers.isCluster() ? Optional.of(remote.get()) : Optional.empty();
        this.numbers = numbers;
    }

    /** This engine starts no channel, so nobody in a channel's chat can be asked. */
    public void withoutChannels() {
        hasChannels = false;
    }

    public boolean hasChannels() {
        return hasChannels;
    }

    /** Whether a question may be on another node. */
    public boolean areSpread() {
        return remote.isPresent();
    }

    /**
     * Opens a question. The caller has yet to show it.
     *
     * @param owners who may answer besides the admins; with none, it is a question for an admin
     */
    public Asked open(Question question, Message about, Set<String> owners) {
        if (remote.isEmpty()) {
            return local.open(QuestionIds::random, question, about, owners);
        }
        long number = numbers.next();
        return local.open(() -> QuestionIds.of(number), question, about, owners);
    }

    /** The question's reply is stored in a session whose people read events. Never blocks. */
    public void shown(String id, String session) {
        shownAt(id, Respondent.placeOf(session));
    }

    /** A channel has taken the question's last chunk. Never blocks. */
    public void shown(String id, Route route) {
        shownAt(id, Respondent.placeOf(route));
    }

    private void shownAt(String id, String place) {
        if (!local.shownAt(id, place)) {
            remote.ifPresent(others -> others.shownAt(id, place));
        }
    }

    /** Whether a question that this node has sent there is still open. */
    public boolean isShownAt(Route route) {
        String place = Respondent.placeOf(route);
        return local.isShownAt(place)
                || remote.filter(others -> others.isShownAt(place)).isPresent();
    }

    /** The run no longer waits. Does nothing to a question that is decided, and never blocks. */
    public void withdraw(Asked asked) {
        local.withdraw(asked);
    }

    @Override
    public boolean dismiss(String id, Requester requester) {
        return local.dismiss(id, requester)
                || remote.filter(others -> others.dismiss(id, requester)).isPresent();
    }

    @Override
    public List<OpenQuestion> list() {
        return remote.map(others -> others.listWith(local.list())).orElseGet(local::list);
    }

    @Override
    public Optional<OpenQuestion> find(String id) {
        return local.find(id).or(() -> remote.flatMap(others -> others.find(id)));
    }

    /**
     * Takes an answer that may be for a question of another session, and so of another node.
     *
     * @return what its sender is to be told; empty if it is left to {@link #answer}
     * @throws StoreException if a node that may have the question does not answer
     */
    public Optional<String> answerElsewhere(Respondent from, @Nullable String id, Response response) {
        return remote.flatMap(others -> others.answer(from, id, response));
    }

    /**
     * Takes an answer to one of this node's questions if it counts, and returns what its sender is to be told. Never blocks.
     *
     * @param id as it was typed; null for the one question that waits in the sender's chat
     */
    public String answer(Respondent from, @Nullable String id, Response response) {
        return local.answer(from, id, response);
    }
}
