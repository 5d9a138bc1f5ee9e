package dev.laneway.core.internal.question;

import dev.laneway.core.config.Secrets;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.lincheck.BorrowedThreads;
import dev.laneway.core.lincheck.LincheckTest;
import dev.laneway.core.lincheck.Messages;
import dev.laneway.core.lincheck.StoppedClock;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Requester;
import dev.laneway.sdk.question.Question;
import java.util.Set;
import org.jetbrains.lincheck.datastructures.Operation;

/** A question is decided once, and only the answer that decided it is told so. */
public final class LocalQuestionsLincheckTest extends LincheckTest {
    private static final Message ABOUT = Messages.from("ana");
    private static final Requester ANA = new Requester("ana", false);

    private final LocalQuestions questions =
            new LocalQuestions(new StoppedClock(), new EventStream(new BorrowedThreads()), new Secrets());
    private final Asked asked = questions.open(() -> "q", Question.approval("May I?", ""), ABOUT, Set.of("ana"));

    @Operation
    public String answer(boolean approves) {
        Respondent from =
                new Respondent(approves ? "yes" : "no", ANA, ABOUT.sender(), ABOUT.session(), ABOUT.route(), null);
        return questions.answer(from, "q", approves ? Response.APPROVE : Response.DENY);
    }

    @Operation
    public boolean dismiss() {
        return questions.dismiss("q", ANA);
    }

    @Operation
    public void withdraw() {
        questions.withdraw(asked);
    }

    @Operation
    public int list() {
        return questions.list().size();
    }
}
