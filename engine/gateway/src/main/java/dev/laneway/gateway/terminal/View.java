package dev.laneway.gateway.terminal;

import java.nio.file.Path;
import java.util.List;

/** Shows a conversation. One thread calls it, and all text that it gets is raw. */
interface View {
    /** How many entries of the session's past to show at the start. */
    int pastWanted();

    /** Whether {@link #refresh} shows the messages that wait. */
    boolean showsWaiting();

    /** The first call. */
    void opened(String session, String mode);

    /** A message is new, has another state or has its outcome. A move within the queue shows only in {@link #refresh}. */
    void changed(Message message);

    /** All that a run has written so far. */
    void writing(String run, String text);

    /**
     * All that a run has written. The outcomes of its messages follow.
     *
     * @param complete false if the run was cut short
     */
    void written(String run, String text, boolean complete);

    void commandAnswered(String text);

    void asked(Question question);

    /** The outcome is a word of the protocol, or a few words of this client's own. */
    void closed(Question question, String outcome);

    void fileSaved(Path file);

    void fileNotSaved(String name, String why);

    void toolStarted(String name);

    void toolEnded(String name);

    /** The words in which a run says what it is doing. */
    void status(String words);

    /** Something about the connection or the program. */
    void note(String text);

    /** Follows each batch of the other calls. */
    void refresh(List<Message> open, boolean connected);
}
