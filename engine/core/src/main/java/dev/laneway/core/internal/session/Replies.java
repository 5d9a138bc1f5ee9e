package dev.laneway.core.internal.session;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.commit.Numbers;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.delivery.Outbox;
import dev.laneway.core.internal.delivery.ReplyFiles;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.internal.extension.Masking;
import dev.laneway.core.internal.question.Questions;
import dev.laneway.core.internal.trace.Steps;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.TraceStep;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;

/** Stores what is said: in the session's history and, for a channel, in the outbox. */
@Singleton
public final class Replies {
    private final Numbers numbers;
    private final Outbox outbox;
    private final EventStream events;
    private final Timekeeper time;
    private final ReplyFiles files;
    private final Questions questions;
    private final Masking masking;

    @Inject
    Replies(
            Numbers numbers,
            Outbox outbox,
            EventStream events,
            Timekeeper time,
            ReplyFiles files,
            Questions questions,
            Masking masking) {
        this.masking = masking;
        this.files = files;
        this.questions = questions;
        this.numbers = numbers;
        this.outbox = outbox;
        this.events = events;
        this.time = time;
    }

    public void add(Transaction transaction, Utterance written) {
        Utterance utterance = masking.of(written);
        Message about = utterance.about();
        long number = numbers.next();
        long at = time.wallClock();
        files.add(transaction, utterance);
        transaction.write(new Change.AddReply(
                new StoredReply(number, about.session(), utterance.kind(), about.id(), utterance.parts(), at)));
        if (utterance.kind() != Utterance.Kind.PARTIAL) {
            TraceStep.Kind step =
                    utterance.kind() == Utterance.Kind.NOTICE ? TraceStep.Kind.NOTIFIED : TraceStep.Kind.REPLIED;
            transaction.write(Steps.ofRun(about.number(), at, step, Long.toString(number)));
            if (about.origin().viaOutbox()) {
                outbox.add(transaction, number, utterance, at);
            } else if (utterance.parts().getFirst() instanceof ReplyPart.Question question) {
                transaction.afterCommit(() -> questions.shown(question.id(), about.session()));
            }
            transaction.afterCommit(() -> events.publish(new EngineEvent.Replied(utterance)));
        }
    }
}
