package dev.laneway.store.internal;

import dev.laneway.core.message.Details;
import dev.laneway.core.message.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The column {@code details}: a list of whether an admin sent the message, when it was sent, its attributes and its parts. */
final class DetailsColumn {
    private static final int FIELDS_OF_A_PART = 4;

    private DetailsColumn() {}

    /** Null if there is nothing to say. The album has a column of its own. */
    static @Nullable String write(Details details) {
        if (details.equals(Details.NONE)) {
            return null;
        }
        return Keys.join(
                details.isFromAdmin() ? "admin" : "",
                Long.toString(details.sentAt()),
                Rows.list(details.attributes().entrySet().stream()
                        .map(it -> Keys.join(it.getKey(), it.getValue()))
                        .sorted()
                        .toList()),
                Rows.list(details.parts().stream()
                        .flatMap(part -> Stream.of(part.id(), part.start(), part.end(), part.files()))
                        .map(String::valueOf)
                        .toList()));
    }

    static Details read(@Nullable String column, @Nullable String album) {
        if (column == null) {
            return album == null ? Details.NONE : new Details(false, 0, Map.of(), album, List.of());
        }
        List<String> fields = Keys.split(column);
        Map<String, String> attributes = Keys.split(fields.get(2)).stream()
                .map(Keys::split)
                .collect(Collectors.toMap(List::getFirst, List::getLast));
        List<String> ofParts = Keys.split(fields.get(3));
        List<Details.Part> parts = new ArrayList<>();
        for (int at = 0; at < ofParts.size(); at += FIELDS_OF_A_PART) {
            parts.add(new Details.Part(
                    ofParts.get(at),
                    Integer.parseInt(ofParts.get(at + 1)),
                    Integer.parseInt(ofParts.get(at + 2)),
                    Integer.parseInt(ofParts.get(at + 3))));
        }
        return new Details(!fields.getFirst().isEmpty(), Long.parseLong(fields.get(1)), attributes, album, parts)
                .shared();
    }
}
