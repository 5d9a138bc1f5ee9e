package dev.laneway.core;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.lincheck.BorrowedThreads;
import dev.laneway.core.lincheck.LincheckTest;
import dev.laneway.core.lincheck.Messages;
import dev.laneway.core.lincheck.StoppedClock;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Reason;
import dev.laneway.core.store.MemoryStore;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** Whoever asks gets the outcome, when another caller with the same id takes their own expectation back meanwhile. */
public final class AnswersLincheckTest extends LincheckTest {
    private static final Message MESSAGE = Messages.from("ana");
    private static final Submission SUBMISSION = Submission.to(MESSAGE.session(), MESSAGE.text())
            .id(MESSAGE.id())
            .route(MESSAGE.route())
            .build();
    private static final EngineEvent OUTCOME = new EngineEvent.MessageChanged(new MessageStatus(
            new Entry(MESSAGE, MessageProgress.QUEUED.ended(MessageState.ANSWERED, Reason.ANSWERED)), 0));

    private final BorrowedThreads threads = new BorrowedThreads();
    private final Answers answers = new Answers(threads, new StoppedClock(), new MemoryStore(), entry -> null);
    private final Queue<CompletableFuture<Answer>> expected = new ConcurrentLinkedQueue<>();

    @Operation
    public void ask() {
        expected.add(answers.expect(SUBMISSION));
        answers.accept(OUTCOME);
        threads.work();
    }

    @Operation
    public void askAndBeRefused() {
        answers.forget(SUBMISSION, answers.expect(SUBMISSION));
    }

    @Validate
    public void allAreAnswered() {
        checkState(expected.stream().allMatch(CompletableFuture::isDone), "an answer never comes");
    }
}
