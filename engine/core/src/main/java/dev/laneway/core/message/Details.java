package dev.laneway.core.message;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a message besides its text and files. Most have none of it, and share one of two instances.
 *
 * @param sentAt milliseconds since the epoch, as its channel says; zero if that does not say
 * @param attributes what its channel added
 * @param album the platform's id of the album that further parts may join, if any
 * @param parts empty if its text is exactly what its sender wrote, in one message
 */
public record Details(
        boolean isFromAdmin,
        long sentAt,
        Map<String, String> attributes,
        @Nullable String album,
        List<Part> parts) {
    public static final Details NONE = new Details(false, 0, Map.of(), null, List.of());
    private static final Details OF_ADMIN = new Details(true, 0, Map.of(), null, List.of());

    public Details {
        attributes = Map.copyOf(attributes);
        parts = List.copyOf(parts);
    }

    /** These details, as a shared instance if there is one. */
    public Details shared() {
        return equals(NONE) ? NONE : equals(OF_ADMIN) ? OF_ADMIN : this;
    }

    public Details with(List<Part> changed) {
        return new Details(isFromAdmin, sentAt, attributes, album, changed);
    }

    /** The length of the attributes' names and values together. */
    public long attributesLength() {
        long length = 0;
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            length += attribute.getKey().length() + attribute.getValue().length();
        }
        return length;
    }

    /**
     * One message of the platform within the stored one, so that an edit or a deletion changes only that.
     *
     * @param start where its sender's own words begin in the text, after any quote
     * @param end where they end, before any note
     * @param files how many of the files are its own; they follow those of the parts before it
     */
    public record Part(String id, int start, int end, int files) {
        Part movedBy(int distance) {
            return new Part(id, start + distance, end + distance, files);
        }
    }
}
