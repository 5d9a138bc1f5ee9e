package dev.laneway.testkit;

import org.junit.jupiter.api.function.Executable;

/** The numbered rules of the SPI, in the words of its Javadoc. */
enum Rule {
    CHANNEL_1("start returns once the channel is connected; it does not stay to receive."),
    CHANNEL_2("Each message goes to ChannelContext.receive in the order of its chat, under an id that no other"
            + " message has, also after a restart, and that is the same if the platform delivers it again."),
    CHANNEL_3("A message that gets Admission.TryLater is offered again, ahead of the later ones of its chat, "
            + "and is not confirmed to the platform meanwhile. If the platform cannot redeliver it, the "
            + "channel keeps it. Only what Handover.mayPass allows, such as /stop, may pass messages that are"
            + " held up."),
    CHANNEL_4("send delivers to the route that a message came from, any text up to maxTextLength."),
    CHANNEL_5("send answers SendResult.Sent only if the platform took the text."),
    CHANNEL_6("After stop nothing more is received. It may be called twice and without a successful start, and"
            + " start may follow it."),
    RUN_1("run ends with a result, and the turn's reply is complete by then: nothing is written afterwards."),
    RUN_2("Turns of different conversations run at the same time, and share no text."),
    RUN_3("An aborted run returns or throws within ABORT_GRACE, also if it was aborted before it began."),
    RUN_4("After an aborted run, the conversation's next turn works."),
    RUN_5("Every Activity that a run opens is closed before the run ends."),
    RUN_6("close may be called twice, and before any run."),
    RUN_7("A run that throws NotNowException has sent nothing about the outage. The turn that resumes it is"
            + " answered once the provider is back, however often it was put off."),
    STEER_1("A batch that waits when the run begins is taken before the run ends with an answer."),
    STEER_2("A batch is confirmed only if all of it has reached the agent, in order, or is stored so that it"
            + " will. Until then the engine keeps it queued, because a run can end at any moment."),
    STEER_3("A batch is settled at most once. One that the agent has used is confirmed before the run ends "
            + "with an answer, or it would run a second time."),
    DROP_1("choose returns within TIME_LIMIT, and does not throw."),
    DROP_2("The victim is one of Overflow.waiting() or Overflow.incoming(), also when nothing waits."),
    DROP_3("The verdict depends on the argument alone, so that sessions can ask at the same time."),
    DEBOUNCE_1("Both methods return within a second, and give the same answer every time."),
    DEBOUNCE_2("Every window lies between zero and MAX_WINDOW.");

    private final String text;

    Rule(String text) {
        this.text = text;
    }

    /** The rule's number and its text. */
    String quote() {
        return name().replace('_', '-') + " " + text;
    }

    /** Runs a check, and reports whatever goes wrong in it under this rule. */
    void verify(Executable check) {
        try {
            check.execute();
        } catch (Throwable failure) {
            String detail = failure instanceof AssertionError ? failure.getMessage() : failure.toString();
            throw new AssertionError(quote() + "\nBut: " + detail, failure);
        }
    }
}
