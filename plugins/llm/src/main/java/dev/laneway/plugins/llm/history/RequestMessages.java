package dev.laneway.plugins.llm.history;

import dev.laneway.plugins.llm.dialect.Reasoning;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns entries into the messages of a request, by the strictest rules that servers have: the user speaks first, never
 * twice in a row, and nobody says nothing.
 */
final class RequestMessages {
    static final String LEFT_OUT = "[The conversation before this point is left out.]";
    static final String CARRY_ON = "[Carry on.]";

    private static final String UNFINISHED =
            "[This turn was stopped or failed here. I take it up again only if asked.]";

    private final String model;
    private final Images images;
    private final Set<String> leftOut;
    private final Set<String> shown = new HashSet<>();
    private final List<ChatMessage> messages = new ArrayList<>();
    private final List<String> userTexts = new ArrayList<>();
    private final List<Content> userImages = new ArrayList<>();

    private RequestMessages(String model, Images images, Set<String> leftOut) {
        this.model = model;
        this.images = images;
        this.leftOut = leftOut;
    }

    /**
     * The messages for one model.
     *
     * @param leftOut the keys of images that are not to be sent
     */
    static List<ChatMessage> of(Excerpt excerpt, String model, Images images, Set<String> leftOut) {
        RequestMessages request = new RequestMessages(model, images, leftOut);
        List<Entry> entries = excerpt.entries();
        if (!excerpt.summary().isEmpty() || !(entries.getFirst() instanceof Entry.Input)) {
            request.userTexts.add(excerpt.summary().isEmpty() ? LEFT_OUT : excerpt.summary());
        }
        int firstRecent = EarlierImages.firstRecent(entries);
        for (int i = 0; i < entries.size(); i++) {
            request.add(entries.get(i), i >= firstRecent);
        }
        request.closeUserMessage();
        return request.messages;
    }

    private void add(Entry entry, boolean isRecent) {
        switch (entry) {
            case Entry.Input input -> {
                userTexts.add(input.text());
                addImages(input.images(), isRecent, userTexts, userImages);
            }
            case Entry.Step step when step.tools().isEmpty() -> addPause(step);
            case Entry.Step step -> addStep(step, isRecent);
            case Entry.Answer answer when answer.text().isBlank() -> addOwn("[No answer.]", List.of(), null);
            case Entry.Answer answer -> addOwn(answer.text(), List.of(), answer.reasoning());
            case Entry.Unfinished unfinished ->
                addOwn((unfinished.text() + "\n\n" + UNFINISHED).strip(), List.of(), null);
        }
    }

    /** Only the server that paused a message goes on from it unasked. */
    private void addPause(Entry.Step step) {
        addOwn(step.text().isBlank() ? "[Paused.]" : step.text(), List.of(), step.reasoning());
        if (step.reasoning() == null || !step.reasoning().model().equals(model)) {
            userTexts.add(CARRY_ON);
        }
    }

    private void addStep(Entry.Step step, boolean isRecent) {
        List<ToolExecutionRequest> calls = step.tools().stream()
                .map(use -> ToolExecutionRequest.builder()
                        .id(use.id())
                        .name(use.name())
                        .arguments(use.arguments())
                        .build())
                .toList();
        addOwn(step.text(), calls, step.reasoning());
        for (ToolUse use : step.tools()) {
            // OpenAI's protocols have no flag for a failed call, so the text must say it.
            List<String> texts = new ArrayList<>(List.of(use.failed() ? "Error: " + use.result() : use.result()));
            List<Content> contents = new ArrayList<>();
            addImages(use.images(), isRecent, texts, contents);
            contents.addFirst(TextContent.from(String.join("\n\n", texts)));
            messages.add(ToolExecutionResultMessage.builder()
                    .id(use.id())
                    .toolName(use.name())
                    .contents(contents)
                    // Anthropic takes the flag only on text.
                    .isError(use.failed() && contents.size() == 1)
                    .build());
        }
    }

    private void addOwn(String text, List<ToolExecutionRequest> calls, @Nullable Reasoning reasoning) {
        closeUserMessage();
        messages.add(AiMessage.builder()
                .text(text.isBlank() ? null : text)
                .toolExecutionRequests(calls)
                .attributes(reasoning != null && reasoning.model().equals(model) ? reasoning.asAttributes() : Map.of())
                .build());
    }

    private void addImages(List<Entry.Image> attached, boolean isRecent, List<String> texts, List<Content> contents) {
        for (Entry.Image image : attached) {
            if (leftOut.contains(image.key()) || !images.has(image.key())) {
                texts.add("[An attached image is left out, so you cannot see it.]");
            } else if (!isRecent) {
                texts.add(EarlierImages.placeholder(image));
            } else if (!shown.add(image.key())) {
                texts.add("[It is shown above.]");
            } else {
                images.get(image.key())
                        .ifPresent(base64 -> contents.add(
                                ImageContent.from(base64, image.mediaType(), ImageContent.DetailLevel.AUTO)));
            }
        }
    }

    private void closeUserMessage() {
        if (userTexts.isEmpty()) {
            return;
        }
        List<Content> contents = new ArrayList<>();
        contents.add(TextContent.from(String.join("\n\n", userTexts)));
        contents.addAll(userImages);
        messages.add(UserMessage.from(contents));
        userTexts.clear();
        userImages.clear();
    }
}
