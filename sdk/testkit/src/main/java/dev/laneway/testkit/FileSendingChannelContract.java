package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.route;
import static dev.laneway.testkit.ChannelUnderTest.verifyStarted;
import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.FileSendingChannel;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.SendResult;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Adds the rules of {@link FileSendingChannel} to a {@link ChannelAdapterContract}. */
public interface FileSendingChannelContract {
    /** The files that the platform has shown in the user's chat. The suite compares only their bytes. */
    List<Attachment> userSeesFiles() throws Exception;

    @Test
    default void file1_sendFileDeliversAnyFileUpToTheLimit() {
        verifyStarted(this, Rule.FILE_1, tested -> {
            InboundMessage question = tested.write(uniqueWord());
            long limit = tested.as(FileSendingChannel.class).maxFileBytes();
            require(limit > 0, "maxFileBytes() is " + limit);
            for (Attachment file : List.of(
                    Samples.image(),
                    Samples.text(),
                    Samples.binary("../a \"b\";\r\nc: 語.zip", 100),
                    Attachment.of("", "", Samples.binary("", 1).bytes()),
                    Samples.binary("largest.zip", Math.clamp(limit, 1, Attachment.MAX_BYTES)))) {
                SendResult result = send(tested, question, file);
                require(result instanceof SendResult.Sent, "sending " + file + " gave " + result);
                require(awaitShown(tested, file), "the user did not get the bytes of " + file);
            }
        });
    }

    @Test
    default void file2_sentMeansThatThePlatformTookTheFile() {
        verifyStarted(this, Rule.FILE_2, tested -> {
            InboundMessage question = tested.write(uniqueWord());
            tested.inEachStateOfThePlatform(when -> {
                Attachment file = Samples.text();
                if (send(tested, question, file) instanceof SendResult.Sent) {
                    require(
                            awaitShown(tested, file),
                            "sendFile() answered Sent " + when + ", and the user got no file");
                }
            });
        });
    }

    private boolean awaitShown(ChannelUnderTest tested, Attachment file) throws Exception {
        return tested.eventually(() -> Samples.holds(userSeesFiles(), file));
    }

    private static SendResult send(ChannelUnderTest tested, InboundMessage question, Attachment file) throws Exception {
        FileSendingChannel channel = tested.as(FileSendingChannel.class);
        OutboundFile outbound = new OutboundFile(
                route(question), file, file.bytes().length, ChannelUnderTest.newKey(), List.of(question.id()));
        return tested.attempt("sendFile()", () -> channel.sendFile(outbound));
    }
}
