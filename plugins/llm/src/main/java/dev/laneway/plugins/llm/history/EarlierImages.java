package dev.laneway.plugins.llm.history;

import dev.laneway.plugins.llm.history.LogRecord.Outcome;
import dev.laneway.plugins.llm.json.Json;
import dev.laneway.plugins.llm.tool.ToolNames;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An image is megabytes in every request that holds it, so only the newest turns send theirs. For the others the model
 * gets a tool, and a turn that does not call it never reads them.
 */
final class EarlierImages {
    /** The running turn and the two before it, since questions about an image mostly come right after it. */
    private static final int RECENT_TURNS = 3;

    private static final ToolSpecification TOOL = ToolSpecification.builder()
            .name(ToolNames.VIEW_IMAGE)
            .description("Shows you again an image from earlier in this conversation.")
            .parameters(JsonObjectSchema.builder()
                    .addStringProperty("id", "The id that stands in the image's place.")
                    .required("id")
                    .build())
            .build();

    private EarlierImages() {}

    /** The index from which entries send their images. */
    static int firstRecent(List<Entry> entries) {
        Set<String> turns = new HashSet<>();
        int first = entries.size();
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (entries.get(i) instanceof Entry.Input input) {
                if (turns.add(input.turn()) && turns.size() > RECENT_TURNS) {
                    break;
                }
                first = i;
            }
        }
        return first;
    }

    static String placeholder(Entry.Image image) {
        return "[An image is no longer shown here. To see it, call %s with the id %s.]"
                .formatted(TOOL.name(), image.key());
    }

    static Optional<ToolSpecification> toolFor(List<Entry> entries, Images images) {
        return stored(entries.subList(0, firstRecent(entries)), images)
                .findAny()
                .map(unused -> TOOL);
    }

    /** The result of the call, if it is one of this tool. */
    static Optional<Outcome> show(ToolUse use, List<Entry> entries, Images images) {
        if (!use.name().equals(TOOL.name()) || toolFor(entries, images).isEmpty()) {
            return Optional.empty();
        }
        String id = Json.text(Json.tree(use.arguments()).path("id"));
        return Optional.of(stored(entries, images)
                .filter(image -> id.contains(image.key()))
                .findFirst()
                .map(image -> new Outcome(use.id(), "[The image " + image.key() + ".]", false, List.of(image)))
                .orElseGet(() -> new Outcome(use.id(), "There is no image with that id.", true, List.of())));
    }

    private static Stream<Entry.Image> stored(List<Entry> entries, Images images) {
        return entries.stream().flatMap(entry -> entry.allImages().stream()).filter(image -> images.has(image.key()));
    }
}
