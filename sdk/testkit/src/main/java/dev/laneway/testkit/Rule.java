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
    LENGTH_1("send delivers any text whose length and formattedLength are both within maxTextLength, whatever"
            + " markup it holds."),
    LENGTH_2("formattedLength answers for any text, also one whose markup is cut off, and gives the same answer"
            + " every time."),
    GROUP_1("The messages of one group share a route, which no direct chat has, and each names the person who"
            + " wrote it."),
    GROUP_2("In a group, a message that begins with a mention of the bot is addressed, and its text is without"
            + " that mention. What people say to each other is not addressed."),
    GROUP_3("A reply to a group's message is shown in that group, and not in its sender's direct chat."),
    ATTACH_1("A file arrives with its caption and its type, and gives the same bytes each time that it is opened."),
    ATTACH_2("A file is not fetched before it is opened."),
    ATTACH_3("A message with a file that no agent can read still arrives, and says what was left out."),
    QUOTE_1("A message that answers another has that one's text or id in its quote, and none of that text in"
            + " its own."),
    FORWARD_1("A forwarded message has forwardedFrom, and its sender is the person who forwarded it."),
    EDITED_1("An edit arrives as Edited, with the new text, under the id and on the route that the message first"
            + " had. It does not pass that message while it is held up."),
    DELETED_1("A deletion arrives as Deleted, with the account, chat and id of its message. It does not pass that"
            + " message while it is held up."),
    FAILED_1("A send that the platform took and then gave up arrives as SendFailed, with the route and the"
            + " idempotency key of that send."),
    INBOX_1("An event is confirmed to the platform only after Inbox.put has returned, and before any of its"
            + " files is fetched."),
    INBOX_2("parse needs nothing but the event and a started channel: another instance parses it to the same"
            + " messages, under the same ids."),
    INBOX_3("Events of one chat are put in the platform's order, under one InboxEvent.chat()."),
    HOOK_1("A request that does not prove that it is the platform's gets a status from 400 to 499, and stores"
            + " nothing. The proof is checked against the raw body."),
    HOOK_2("A request gets a status from 200 to 299 only once all that it holds is stored."),
    HOOK_3("A request that comes twice makes one message."),
    HOOK_4("A request whose body cannot be read gets an answer, and the next one is served."),
    FILE_1("sendFile delivers the bytes to the route, for a file of any name and type up to maxFileBytes."),
    FILE_2("It answers SendResult.Sent only if the platform took the file."),
    BUTTON_1("Each of OutboundMessage.buttons() is shown, in order."),
    BUTTON_2("A press arrives as a message on the question's route, from the person who pressed, with the"
            + " button's command as its text. Each press has an id of its own."),
    EDIT_1("edit replaces the text of the message with that id, and adds no message."),
    EDIT_2("An edit that changes nothing answers SendResult.Sent."),
    EDIT_3("Any other edit answers SendResult.Sent only if the platform took the text."),
    EDIT_4("editInterval does not block, and is not negative."),
    TYPING_1("typing shows the indicator on the route, and posts no message."),
    TYPING_2("typingInterval is longer than zero."),
    RECEIPT_1("mark leaves one mark on that message, in place of any earlier one, and posts no message."),
    RECEIPT_2("Receipt.NONE removes the mark, also one that was made before a restart."),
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
    ASK_1("What needs approval is done once it is approved, and not before."),
    ASK_2("What is denied is not done, and the run still ends with a result."),
    ASK_3("A run that is aborted while it asks ends within AgentRuntime.ABORT_GRACE. Neither it nor the turn"
            + " that resumes it takes the missing answer for approval."),
    SEND_1("A file that the agent sends is passed on once, with its name and its bytes."),
    SEND_2("A file that cannot be sent does not fail the turn."),
    SEND_3("A path that a model chose is sent only if it leads to a file in the run's workspace, also once its"
            + " links are followed."),
    FORGET_1("forget deletes what is kept of that conversation, and of no other, or else warns of what is left."),
    FORGET_2("It may be called again for the same conversation, and what is already gone is no failure."),
    DROP_1("choose returns within TIME_LIMIT, and does not throw."),
    DROP_2("The victim is one of Overflow.waiting() or Overflow.incoming(), also when nothing waits."),
    DROP_3("The verdict depends on the argument alone, so that sessions can ask at the same time."),
    DEBOUNCE_1("Both methods return within a second, and give the same answer every time."),
    DEBOUNCE_2("Every window lies between zero and MAX_WINDOW."),
    FILTER_1("It gives a result for any message, also for an empty text, a very long one, and files of any type."),
    FILTER_2("It may be called for many messages at the same time, and they share no text."),
    FILTER_3("It ends soon after its thread is interrupted."),
    TOOL_1("description is not blank, and inputSchema is a JSON Schema of the type object. Neither changes."),
    TOOL_2("A model wrote the arguments, so they may not fit the schema. Such a call gets a result that is an"
            + " error, and says what is wrong."),
    TOOL_3("It may be called for many people at the same time."),
    TOOL_4("A call ends soon after its thread is interrupted."),
    COMMAND_1("help is one line of at most 100 characters, and not blank."),
    COMMAND_2("run gives a reply that is not blank, whatever the arguments are."),
    COMMAND_3("It may be called for many people at the same time."),
    COMMAND_4("It ends soon after its thread is interrupted."),
    LISTEN_1("It takes any event, also one of a type that it does not know."),
    LISTEN_2("It takes an end whose beginning it has not heard of, and a beginning whose end never comes. A"
            + " loss, a restart or a replaced jar can come between the two."),
    LISTEN_3("close may be called twice, and before any event.");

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
