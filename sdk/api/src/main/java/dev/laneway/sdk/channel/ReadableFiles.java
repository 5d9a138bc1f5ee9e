package dev.laneway.sdk.channel;

import dev.laneway.sdk.Attachment;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the files that an agent can read, which are images, PDFs and text, from the rest. */
public final class ReadableFiles {
    /** What senders and agents are told that the rest are. */
    public static final String OTHER_FILES = "files other than images, PDFs and text";

    private static final Set<String> IMAGE_TYPES = Set.of("image/png", "image/jpeg", "image/gif", "image/webp");
    private static final Pattern OTHER_TEXT_TYPES =
            Pattern.compile("application/(x-)?(json|ndjson|xml|yaml|toml|sql|sh|javascript)|.*\\+(json|xml)");

    // Platforms take a file's type from the sender's device, which knows few kinds of source code.
    private static final Pattern TEXT_NAMES = Pattern.compile(
            ".*\\.(txt|md|rst|log|csv|tsv|json[5l]?|ya?ml|toml|ini|conf|properties|xml|html|css|sql|diff|patch|sh"
                    + "|py|rb|php|[jt]sx?|java|kts?|gradle|go|rs|swift|cs|[ch](pp)?)",
            Pattern.CASE_INSENSITIVE);

    private ReadableFiles() {}

    /** An {@code image/}, PDF or {@code text/} type without parameters, or nothing if the file is none of these. */
    public static Optional<String> mediaType(Attachment declared) {
        if (declared.isPdf()) {
            return Optional.of(Attachment.PDF);
        }
        String type = declared.mediaType().replaceFirst(";.*", "").strip().toLowerCase(Locale.ROOT);
        if (IMAGE_TYPES.contains(type) || type.startsWith("text/")) {
            return Optional.of(type);
        }
        boolean text = OTHER_TEXT_TYPES.matcher(type).matches()
                || TEXT_NAMES.matcher(declared.name()).matches();
        return text ? Optional.of("text/plain") : Optional.empty();
    }
}
