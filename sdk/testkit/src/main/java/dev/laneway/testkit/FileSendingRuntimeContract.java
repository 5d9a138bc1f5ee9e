package dev.laneway.testkit;

import static dev.laneway.testkit.Contract.require;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.Reply;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Adds the rules of {@link Reply#sendFile} to an {@link AgentRuntimeContract}. If the agent names files by their paths,
 * implement {@link WorkspaceContract} instead.
 */
public interface FileSendingRuntimeContract {
    /** A turn in which the agent gets or makes this file, which may be empty, tries to send it, and then answers. */
    FakeTurn.Builder turnThatSends(Attachment file) throws Exception;

    @Test
    default void send1_aFileIsPassedOnOnceWithItsNameAndBytes() {
        Contract.suiteOf(this, AgentRuntimeContract.class).verify(Rule.SEND_1, runs -> {
            Attachment file = Samples.image();
            List<Attachment> sent = runs.answer(turnThatSends(file).build()).files();
            require(sent.size() == 1 && sent.getFirst().name().equals(file.name()), file + " was sent as " + sent);
            require(Samples.holds(sent, file), file + " was sent with other bytes");
        });
    }

    @Test
    default void send2_aFileThatCannotBeSentDoesNotFailTheTurn() {
        Contract.suiteOf(this, AgentRuntimeContract.class)
                .verify(
                        Rule.SEND_2,
                        runs -> runs.answer(turnThatSends(Attachment.of("empty.png", "image/png", new byte[0]))
                                .build()));
    }
}
