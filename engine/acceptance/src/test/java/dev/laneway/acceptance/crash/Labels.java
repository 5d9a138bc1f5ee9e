package dev.laneway.acceptance.crash;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Each message's text has a label such as {@code c3m17}, by which it is known wherever it turns up. What the model has a
 * tool make or do has a name such as {@code file-3-250.pdf} or {@code deed-3-250}, with the chat and the model's call.
 */
final class Labels {
    private static final Pattern LABEL = Pattern.compile("\\bc\\d+m\\d+\\b");
    private static final Pattern NAME = Pattern.compile("file-\\d+-\\d+\\.pdf|deed-\\d+-\\d+");

    private Labels() {}

    static String of(int chat, int position) {
        return "c" + chat + "m" + position;
    }

    static List<String> in(String text) {
        return LABEL.matcher(text).results().map(MatchResult::group).toList();
    }

    static int chat(String label) {
        return Integer.parseInt(label.substring(1, label.indexOf('m')));
    }

    static int position(String label) {
        return Integer.parseInt(label.substring(label.indexOf('m') + 1));
    }

    static String ofFile(int chat, int call) {
        return "file-" + chat + "-" + call + ".pdf";
    }

    static String ofDeed(int chat, int call) {
        return "deed-" + chat + "-" + call;
    }

    static List<String> namesIn(String text) {
        return NAME.matcher(text).results().map(MatchResult::group).toList();
    }

    static int chatOfName(String name) {
        return Integer.parseInt(name.substring(name.indexOf('-') + 1, name.lastIndexOf('-')));
    }
}
