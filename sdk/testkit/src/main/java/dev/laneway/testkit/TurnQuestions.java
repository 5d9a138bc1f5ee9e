package dev.laneway.testkit;

import dev.laneway.sdk.Sender;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The questions of one run, and the decisions that a test has given for them. */
final class TurnQuestions {
    private final Lease lease;
    private final RecordedReply reply;
    private final List<Question> asked = new ArrayList<>();
    private final List<Decision> decisions = new ArrayList<>();

    TurnQuestions(Lease lease, RecordedReply reply) {
        this.lease = lease;
        this.reply = reply;
    }

    /** Refuses a decision that the engine would never give for this question. */
    static Decision fitting(Question question, Decision decision) {
        boolean fits = switch (decision) {
            case Decision.Approved approved -> question.choices().isEmpty();
            case Decision.Chosen chosen ->
                chosen.index() >= 0 && chosen.index() < question.choices().size();
            case Decision.Denied denied -> true;
        };
        Contract.require(
                fits, decision + " is no answer to \"" + question + "\" with the choices " + question.choices());
        return decision;
    }

    /** Says yes, or takes the first choice. */
    static Decision consent(Question question) {
        Sender person = Sender.of("user");
        return question.choices().isEmpty() ? new Decision.Approved(person) : new Decision.Chosen(0, person);
    }

    void decide(List<Decision> next) {
        lease.monitor.change(() -> decisions.addAll(next));
    }

    List<Question> asked() {
        return lease.monitor.read(() -> List.copyOf(asked));
    }

    Optional<Question> oldestOpen() {
        return lease.monitor.read(() -> asked.stream().skip(decisions.size()).findFirst());
    }

    Decision ask(Question question) throws InterruptedException {
        Monitor.checkInterrupt();
        int index = lease.monitor.changeAndGet(() -> {
            int next = asked.size();
            lease.write("ask", () -> {
                reply.deliver();
                asked.add(question);
            });
            return next;
        });
        lease.monitor.await(() -> lease.isAborted() || !lease.isHeld() || index < decisions.size(), Monitor.FOREVER);
        if (lease.isAborted()) {
            throw new InterruptedException("The turn was aborted");
        }
        return lease.monitor.read(() ->
                lease.isHeld() ? fitting(question, decisions.get(index)) : new Decision.Denied("The run has ended"));
    }
}
