package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.verifyStarted;
import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.InboundMessage;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Adds the rules of {@link InboundMessage} for files to a {@link ChannelAdapterContract}. */
public interface AttachmentContract {
    /** Makes the user send one message with this caption and this file. */
    void userSendsFile(String caption, Attachment file) throws Exception;

    /** How often the channel has fetched a file's bytes. Always zero if the platform puts them into the message. */
    int downloads() throws Exception;

    /** Files that the platform carries unchanged and an agent can read: by default a text, an image and a PDF. */
    default List<Attachment> sampleFiles() {
        return List.of(Samples.text(), Samples.image(), Samples.pdf());
    }

    @Test
    default void attach1_aFileArrivesWithItsCaptionTypeAndBytes() {
        verifyStarted(this, Rule.ATTACH_1, tested -> {
            for (Attachment file : sampleFiles()) {
                List<Attachment> arrived = send(tested, file).attachments();
                require(
                        arrived.size() == 1 && arrived.getFirst().mediaType().startsWith(file.mediaType()),
                        file + " arrived as " + arrived);
                for (String time : List.of("first", "second")) {
                    require(
                            Contract.call("open()", tested.suite().patience(), () -> Samples.holds(arrived, file)),
                            file + " had other bytes when it was opened for the " + time + " time");
                }
            }
        });
    }

    @Test
    default void attach2_aFileIsNotFetchedBeforeItIsOpened() {
        verifyStarted(this, Rule.ATTACH_2, tested -> {
            send(tested, sampleFiles().getFirst());
            require(tested.never(() -> downloads() > 0), "a file was fetched that the engine never opened");
        });
    }

    @Test
    default void attach3_aMessageWithAnUnreadableFileSaysWhatWasLeftOut() {
        verifyStarted(this, Rule.ATTACH_3, tested -> {
            InboundMessage message = send(tested, Samples.binary("archive.zip", 100));
            require(message.attachments().isEmpty(), "it came with the attachments " + message.attachments());
            require(!message.leftOut().isEmpty(), "it says nothing of its file; see InboundMessage.Builder.file");
        });
    }

    private InboundMessage send(ChannelUnderTest tested, Attachment file) throws Exception {
        String caption = uniqueWord();
        userSendsFile(caption, file);
        return tested.awaitAccepted(caption);
    }
}
