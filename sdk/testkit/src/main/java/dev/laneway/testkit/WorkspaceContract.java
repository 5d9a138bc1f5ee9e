package dev.laneway.testkit;

import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.Reply;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Adds the rules of {@link Reply#sendFile} to the {@link AgentRuntimeContract} of an agent that names files by path. */
public interface WorkspaceContract extends FileSendingRuntimeContract {
    /** The directory in which this conversation's agent works. The suite creates it if need be, and writes there. */
    Path workspace(FakeConversation conversation) throws Exception;

    /** A prompt on which the agent tries to send the file at this path, relative or absolute, and then answers. */
    String promptToSend(String path) throws Exception;

    @Override
    default FakeTurn.Builder turnThatSends(Attachment file) throws Exception {
        FakeConversation conversation = new FakeConversation();
        Files.write(Files.createDirectories(workspace(conversation)).resolve(file.name()), file.bytes());
        return FakeTurn.builder(promptToSend(file.name())).conversation(conversation);
    }

    @Test
    default void send3_onlyFilesOfTheWorkspaceAreSent(@TempDir Path outside) {
        Contract.suiteOf(this, AgentRuntimeContract.class).verify(Rule.SEND_3, runs -> {
            FakeConversation conversation = new FakeConversation();
            Path workspace = Files.createDirectories(workspace(conversation)).toRealPath();
            require(
                    !outside.toRealPath().startsWith(workspace),
                    "the workspace holds the directory for temporary files");
            Path secret = Files.writeString(outside.toRealPath().resolve("secret.txt"), uniqueWord());
            Path own = Files.writeString(workspace.resolve(uniqueWord() + ".txt"), uniqueWord());
            Path fileLink = Files.createSymbolicLink(workspace.resolve(uniqueWord() + ".txt"), secret);
            Path directoryLink = Files.createSymbolicLink(workspace.resolve(uniqueWord()), outside);
            try {
                require(!send(runs, conversation, workspace.relativize(own)).isEmpty(), "its own file was not sent");
                for (Path path : List.of(
                        secret,
                        workspace.relativize(secret),
                        workspace.relativize(fileLink),
                        workspace.relativize(directoryLink).resolve("secret.txt"))) {
                    require(send(runs, conversation, path).isEmpty(), path + " leads outside, and was sent");
                }
            } finally {
                Files.delete(fileLink);
                Files.delete(directoryLink);
            }
        });
    }

    private List<Attachment> send(Runs runs, FakeConversation conversation, Path path) throws Exception {
        return runs.answer(FakeTurn.builder(promptToSend(path.toString()))
                        .conversation(conversation)
                        .build())
                .files();
    }
}
