package dev.laneway.gateway.terminal;

import dev.laneway.gateway.protocol.Identity;
import dev.laneway.gateway.terminal.Message.Author;
import dev.laneway.gateway.terminal.Message.State;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/**
 * The conversation as a person sees it. A message stays in the live rows above the prompt while it waits, and enters
 * the scrollback when a run takes it or it ends. So the scrollback is in the order in which the agent met things.
 */
final class Screen implements View {
    static final String MARK = "› ";

    /** Begins each line of a question's details, so that none of them can pass for anything else. */
    static final String DETAIL = "┃ ";

    /** Begins a row that only continues a line of them. */
    private static final String DETAIL_WRAPPED = "┇ ";

    private static final int PAST_ENTRIES = 20;
    private static final AttributedStyle FAINT = AttributedStyle.DEFAULT.faint();
    private static final AttributedStyle GOOD = AttributedStyle.DEFAULT.foreground(AttributedStyle.CYAN);
    private static final AttributedStyle PENDING = AttributedStyle.DEFAULT.foreground(AttributedStyle.YELLOW);
    private static final AttributedStyle BAD = AttributedStyle.DEFAULT.foreground(AttributedStyle.RED);

    private final Surface surface;
    private final String place;
    private final Scrollback scrollback;
    private final Set<String> inScrollback = new HashSet<>();
    private final List<String> tools = new ArrayList<>();
    private final Set<String> awaitingAnswer = new HashSet<>();
    private ReplyRows reply = new ReplyRows();
    private String replyRun = "";
    private String lastExplainedRun = "";
    private String lastAnsweredRun = "";
    private String status = "";

    /** @param place what the session runs on, for the heading */
    Screen(Surface surface, String place) {
        this.surface = surface;
        this.place = place;
        scrollback = new Scrollback(this::columns);
    }

    @Override
    public int pastWanted() {
        return PAST_ENTRIES;
    }

    @Override
    public boolean showsWaiting() {
        return surface.liveRows() > 0;
    }

    @Override
    public void opened(String session, String mode) {
        String name = Identity.shortName(session);
        scrollback.aside("Laneway · " + place + " · session " + name + " · " + mode + " mode", AttributedStyle.BOLD);
        String stop = surface.liveRows() > 0 ? "Esc" : "/stop";
        scrollback.aside("Type at any time. " + stop + " stops, /help lists commands, Ctrl-D leaves.", FAINT);
        scrollback.endParagraph();
    }

    @Override
    public void changed(Message message) {
        switch (message.state()) {
            case SENDING, STEERING -> {}
            case WAITING -> {
                if (message.deferred()) {
                    tools.clear();
                    status = "";
                }
                if (surface.liveRows() == 0
                        && (!inScrollback.isEmpty() || message.deferred() || message.position() != 1)) {
                    endReplyRow();
                    scrollback.row(waitingRow(message));
                }
            }
            case RUNNING -> {
                if (inScrollback.add(message.id())) {
                    enter(message, message.route(), GOOD);
                }
            }
            case ANSWERED, SUMMARIZED, DROPPED, REJECTED, SUPERSEDED, CANCELLED, FAILED, REFUSED -> ended(message);
        }
    }

    private void ended(Message message) {
        boolean answered = message.state() == State.ANSWERED;
        AttributedStyle style = message.state() == State.FAILED || message.state() == State.REFUSED ? BAD : PENDING;
        if (!inScrollback.remove(message.id())) {
            enter(message, answered ? "" : message.progress(), style);
        } else if (answered) {
            lastAnsweredRun = message.run();
        } else if (!message.run().equals(lastExplainedRun)) {
            // The messages of a run share its outcome, but for those that it had answered before a steer joined.
            lastExplainedRun = message.run();
            endReplyRow();
            String what = message.run().equals(lastAnsweredRun) ? "steer " : "run ";
            scrollback.aside("[" + what + message.progress() + "]", style);
        }
        if (message.gotNothing()) {
            scrollback.aside("[" + message.reason() + "]", PENDING);
        }
    }

    private void enter(Message message, String label, AttributedStyle style) {
        endReplyRow();
        if (message.author() == Author.ENGINE) {
            String words = Rows.excerpt(message.text(), 300) + (label.isEmpty() ? "" : "  [" + label + "]");
            scrollback.endParagraph();
            scrollback.aside("To the agent: " + words, FAINT);
            scrollback.endParagraph();
            return;
        }
        if (message.author() == Author.ANOTHER_CLIENT && message.sender().isEmpty()) {
            surface.remember(message.text());
        }
        scrollback.message(message.text(), message.signed(label), style);
    }

    @Override
    public void writing(String run, String text) {
        if (!run.equals(replyRun)) {
            endReplyRow();
            reply = new ReplyRows();
            replyRun = run;
        }
        reply.advance(text, columns()).forEach(scrollback::reply);
    }

    @Override
    public void written(String run, String text, boolean complete) {
        if (!text.isEmpty()) {
            writing(run, text);
        }
        endReplyRow();
        scrollback.endReply();
        tools.clear();
        status = "";
    }

    @Override
    public void commandAnswered(String text) {
        endReplyRow();
        scrollback.aside(text, FAINT);
        scrollback.endParagraph();
    }

    @Override
    public void asked(Question question) {
        if (question.elsewhere().isEmpty()) {
            awaitingAnswer.add(question.id());
        }
        endReplyRow();
        scrollback.endParagraph();
        scrollback.aside(question.heading(), PENDING.bold());
        for (String line : Rows.measurable(question.details()).lines().toList()) {
            String mark = DETAIL;
            // A row may end in a space that is one column over.
            for (String row : Rows.wrap(line, columns() - DETAIL.length() - 1)) {
                scrollback.row(new AttributedStringBuilder()
                        .styled(PENDING, mark)
                        .append(row)
                        .toAttributedString());
                mark = DETAIL_WRAPPED;
            }
        }
        question.ending().forEach(line -> scrollback.aside(line, PENDING));
        scrollback.endParagraph();
    }

    @Override
    public void closed(Question question, String outcome) {
        awaitingAnswer.remove(question.id());
        // The command's reply tells of an answer that was given here, and the run's outcome of a stop.
        if (!question.elsewhere().isEmpty() || outcome.equals("expired") || outcome.equals(OpenQuestions.MISSED)) {
            note("Question " + question.id() + ": " + outcome + ".");
        }
    }

    @Override
    public void fileSaved(Path file) {
        endReplyRow();
        scrollback.endParagraph();
        // Left for the terminal to wrap, so that it is whole when copied.
        scrollback.row(new AttributedString(Rows.measurable("File: " + file), GOOD));
        scrollback.endParagraph();
    }

    @Override
    public void fileNotSaved(String name, String why) {
        note("The file " + Rows.excerpt(name, 60) + " was not saved. " + why);
    }

    @Override
    public void toolStarted(String name) {
        tools.add(name);
        status = "";
    }

    @Override
    public void toolEnded(String name) {
        tools.remove(name);
        status = "";
        endReplyRow();
        scrollback.step(Rows.excerpt("· tool " + name, columns()), FAINT);
    }

    @Override
    public void status(String words) {
        status = words;
    }

    @Override
    public void note(String text) {
        endReplyRow();
        scrollback.endParagraph();
        scrollback.aside(text, FAINT);
        scrollback.endParagraph();
    }

    @Override
    public void refresh(List<Message> open, boolean connected) {
        if (!connected) {
            // Their ends will not be heard.
            tools.clear();
        }
        surface.show(scrollback.takeRows(), surface.liveRows() == 0 ? List.of() : liveRows(open, connected));
    }

    private void endReplyRow() {
        String tail = reply.takeTail();
        if (!tail.isBlank()) {
            scrollback.reply(tail);
        }
    }

    private List<AttributedString> liveRows(List<Message> open, boolean connected) {
        List<AttributedString> rows = new ArrayList<>();
        if (!reply.tail().isBlank()) {
            if (scrollback.isBetweenParagraphs()) {
                rows.add(AttributedString.EMPTY);
            }
            rows.add(new AttributedString(Rows.cut(reply.tail(), columns())));
        }
        rows.add(AttributedString.EMPTY);
        if (!connected) {
            rows.add(new AttributedString(Rows.cut("not connected · trying again", columns()), PENDING));
        } else if (!awaitingAnswer.isEmpty()) {
            rows.add(new AttributedString(Rows.cut("waiting for an answer · Esc stops", columns()), PENDING));
        } else if (open.stream().anyMatch(message -> message.state() == State.RUNNING)) {
            String activity = tools.isEmpty() ? status : "tool " + String.join(", ", tools);
            String words = "running" + (activity.isEmpty() ? "" : " · " + activity) + " · Esc stops";
            rows.add(new AttributedString(Rows.excerpt(words, columns()), GOOD));
        }
        List<Message> waiting = open.stream()
                .filter(message -> message.deferred() || !inScrollback.contains(message.id()))
                .sorted(Comparator.comparingInt(
                        message -> message.state() == State.SENDING ? Integer.MAX_VALUE : message.position()))
                .toList();
        int room = Math.max(1, surface.liveRows() - rows.size());
        // The newest stays in sight, since that is the one whose fate its sender is watching.
        if (waiting.size() > room) {
            int first = Math.max(0, room - 2);
            waiting.subList(0, first).forEach(message -> rows.add(waitingRow(message)));
            rows.add(new AttributedString("  … " + (waiting.size() - first - 1) + " more", FAINT));
            rows.add(waitingRow(waiting.getLast()));
        } else {
            waiting.forEach(message -> rows.add(waitingRow(message)));
        }
        return rows.subList(Math.max(0, rows.size() - surface.liveRows()), rows.size());
    }

    private AttributedString waitingRow(Message message) {
        String label = "  [" + message.signed(message.progress()) + "]";
        return new AttributedStringBuilder()
                .styled(FAINT, MARK)
                .append(Rows.excerpt(message.text(), Math.max(6, columns() - MARK.length() - label.length())))
                .styled(PENDING, label)
                .columnSubSequence(0, columns());
    }

    /** The last column stays empty, as terminals differ on when a full row wraps. */
    private int columns() {
        return Math.max(8, surface.columns() - 1);
    }
}
