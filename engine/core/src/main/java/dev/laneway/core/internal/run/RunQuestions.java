package dev.laneway.core.internal.run;

import dev.laneway.core.internal.question.Asked;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/** Puts one run's questions to people, and waits for their answers. */
final class RunQuestions {
    private static final int MOST_OPEN = 20;

    private final LiveRun run;
    private final StreamedReply reply;
    private final ChatDirectory chats;
    private final RunServices services;
    private final Semaphore room = new Semaphore(MOST_OPEN);

    RunQuestions(LiveRun run, StreamedReply reply, ChatDirectory chats, RunServices services) {
        this.run = run;
        this.reply = reply;
        this.chats = chats;
        this.services = services;
    }

    Decision ask(Question question) throws InterruptedException {
        if (!room.tryAcquire()) {
            return new Decision.Denied("The run has " + MOST_OPEN + " questions open already.");
        }
        Decision decision;
        try {
            decision = run.over().isDone() ? new Decision.Denied("The run has ended.") : put(question);
        } catch (StoreException e) {
            decision = new Decision.Denied("Nobody could be asked. " + e.getMessage());
        } finally {
            room.release();
        }
        // Also after a yes, or the agent would act on it when it has just been told to stop.
        if (run.isAborted()) {
            throw new InterruptedException("The turn was aborted");
        }
        return decision;
    }

    private Decision put(Question question) throws InterruptedException {
        Message about = run.reads.read(run.caller::addressee);
        Origin origin = about.origin();
        Set<String> people = origin.owners().isEmpty() ? chats.personOf(origin.route()) : origin.owners();
        Set<String> owners = question.isForAdmin() ? Set.of() : people;
        boolean hasChat = origin.viaOutbox()
                ? services.questions.hasChannels()
                : SessionKey.taskOf(about.session()).isEmpty();
        boolean needsAdmin = question.isForAdmin() || (hasChat && owners.isEmpty());
        List<Route> admins = needsAdmin ? adminsAwayFrom(about) : List.of();
        if (!hasChat && admins.isEmpty()) {
            return new Decision.Denied("Nobody could be asked, because this run has no chat.");
        }
        reply.sendSoFar();
        Asked asked = services.questions.open(question, about, owners);
        CompletableFuture<Void> unused = run.over().thenRun(() -> services.questions.withdraw(asked));
        List<LiveRun> waiting = run.withThoseWaitingForIt();
        waiting.forEach(next -> next.waits.begin());
        CompletableFuture<Void> resumed = CompletableFuture.completedFuture(null);
        try {
            Utterance shown = Utterance.of(Utterance.Kind.NOTICE, about, List.of(asked.part("")));
            run.await(run.commit(List.of(new SessionEvent.Told(run.runId(), shown))));
            if (!asked.decision().isDone()) {
                admins.forEach(route -> services.outbox.post(route, asked.part(placeOf(about))));
            }
            run.await(asked.decision());
        } finally {
            services.questions.withdraw(asked);
            // In the order in which they first took their lanes.
            for (LiveRun next : waiting) {
                resumed = resumed.thenCompose(before -> next.waits.end());
            }
        }
        run.await(CompletableFuture.anyOf(resumed, run.over()));
        // An answer is taken ahead of its commit. This waits for that, so that its reply comes before the run's next
        // words.
        run.await(run.commit(List.of()));
        return asked.decision().join();
    }

    /** The direct chats of the admins, unless it is an admin's own run that asks. */
    private List<Route> adminsAwayFrom(Message about) {
        if (about.content().details().isFromAdmin() || !services.questions.hasChannels()) {
            return List.of();
        }
        return services.delivery.get().admins().entrySet().stream()
                .flatMap(channel -> chats.directChats(channel.getKey(), channel.getValue()).stream())
                .filter(route -> !route.equals(about.route()))
                .toList();
    }

    private static String placeOf(Message about) {
        // Anybody can choose any name, so the id stands beside it.
        return about.isFromPeople()
                ? Excerpts.oneLine(about.sender().name(), 64) + " ("
                        + Excerpts.oneLine(about.sender().id(), 64) + " on "
                        + about.route().channel() + ")"
                : "background work";
    }
}
