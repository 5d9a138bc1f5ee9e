package dev.laneway.plugins.codex.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A git configuration file, as lines. Dozens of git's settings name a program and every release adds more, so the
 * harmless ones are listed instead. Only the plainest syntax is understood: no other line counts as harmless.
 *
 * @param isWhole false if the file was too long to read to its end
 */
record GitConfig(List<Line> lines, boolean isWhole) {
    private static final int MAX_BYTES = 1 << 20;
    private static final Pattern LINE_END = Pattern.compile("(?<!\\\\)\n");
    private static final Pattern HEADER = Pattern.compile("\\[([a-zA-Z]+)( \"[^\"\\\\\\p{Cntrl}]*\")?]");
    private static final Pattern ENTRY = Pattern.compile("(?s)([a-zA-Z0-9]+)[ \t]*=[ \t]*([^\\\\\\p{Cntrl}]*)");
    private static final Pattern HARMLESS = Pattern.compile("""
            (?x) core\\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks
                         |autocrlf|eol|safecrlf|quotepath)
            | extensions\\.(objectformat|refstorage) | user\\.(name|email) | init\\.defaultbranch
            | pull\\.(rebase|ff) | push\\.(default|autosetupremote) | merge\\.(ff|conflictstyle) | fetch\\.prune
            | branch\\.\\*\\.(merge|rebase) | remote\\.\\*\\.fetch | laneway\\.writable""");
    private static final Pattern REMOTE = Pattern.compile("remote\\.\\*\\.url|branch\\.\\*\\.remote");
    private static final Pattern NAME_OR_ADDRESS =
            Pattern.compile("\\.|\\w[\\w-]*|(https?|ssh|git)://\\w\\S*|\\w[\\w.-]*@\\w[\\w.-]*:[\\w/~]\\S*");

    /** What is not a regular file has no settings. The character set keeps every byte as it is. */
    static GitConfig read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return new GitConfig(List.of(), true);
        }
        try (InputStream in = Files.newInputStream(file)) {
            List<Line> lines = new ArrayList<>();
            String header = "";
            for (String text : LINE_END.splitAsStream(new String(in.readNBytes(MAX_BYTES), ISO_8859_1))
                    .toList()) {
                header = text.strip().startsWith("[") ? text.strip() : header;
                lines.add(new Line(header, text));
            }
            return new GitConfig(lines, in.read() < 0);
        }
    }

    static byte[] bytesOf(List<Line> lines) {
        return lines.stream()
                .map(line -> line.text() + "\n")
                .collect(Collectors.joining())
                .getBytes(ISO_8859_1);
    }

    /** The values of the keys that match, which are in lower case with {@code *} for a subsection. */
    List<String> values(String keyPattern) {
        return lines.stream()
                .filter(line -> line.key().matches(keyPattern))
                .map(line -> line.value().replaceFirst("^\"([^\"]*)\".*|\\s*[#;].*", "$1"))
                .toList();
    }

    /** One line with its continuations, under the header of its section. */
    record Line(String header, String text) {
        /** A push runs the hooks of a local remote, so that must be in the workspace, where they are guarded too. */
        boolean isHarmless(Path workspace) {
            if (text.isBlank() || HEADER.matcher(text.strip()).matches() || text.matches("[ \t]*[#;][^\n]*")) {
                return !text.endsWith("\\");
            }
            if (REMOTE.matcher(key()).matches()) {
                return NAME_OR_ADDRESS.matcher(value()).matches()
                        || (value().startsWith(workspace + "/") && !value().matches(".*(\\.\\.|\").*"));
            }
            return HARMLESS.matcher(key()).matches();
        }

        private String key() {
            Matcher section = HEADER.matcher(header);
            Matcher entry = ENTRY.matcher(text.strip());
            return section.matches() && entry.matches()
                    ? (section.group(1) + (section.group(2) == null ? "." : ".*.") + entry.group(1))
                            .toLowerCase(Locale.ROOT)
                    : "";
        }

        private String value() {
            return new String(text.substring(text.indexOf('=') + 1).strip().getBytes(ISO_8859_1), UTF_8);
        }
    }
}
