package dev.laneway.plugins.llm.model;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import java.util.ArrayList;
import java.util.List;

/** For the protocols in which a tool's result is text alone. */
final class ResultImages {
    private ResultImages() {}

    /** Moves the images of each round of results into the user's message after it, which is added if there is none. */
    static List<ChatMessage> moveOut(List<ChatMessage> messages) {
        List<ChatMessage> moved = new ArrayList<>(messages.size());
        List<Content> images = new ArrayList<>();
        for (ChatMessage message : messages) {
            if (message instanceof ToolExecutionResultMessage result) {
                moved.add(result.hasSingleText() ? result : withoutImages(result, images));
            } else if (images.isEmpty()) {
                moved.add(message);
            } else if (message instanceof UserMessage user) {
                images.addAll(user.contents());
                moveInto(moved, images);
            } else {
                moveInto(moved, images);
                moved.add(message);
            }
        }
        moveInto(moved, images);
        return moved;
    }

    private static ChatMessage withoutImages(ToolExecutionResultMessage result, List<Content> images) {
        List<Content> contents = result.contents();
        images.add(TextContent.from(
                "[The images that the tool " + result.toolName() + " returned. No person sent them.]"));
        images.addAll(contents.subList(1, contents.size()));
        return ToolExecutionResultMessage.from(
                result.id(),
                result.toolName(),
                ((TextContent) contents.getFirst()).text() + "\n[Its images follow in the next message.]");
    }

    private static void moveInto(List<ChatMessage> messages, List<Content> contents) {
        if (!contents.isEmpty()) {
            messages.add(UserMessage.from(List.copyOf(contents)));
            contents.clear();
        }
    }
}
