package dev.laneway.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationTargetException;
import java.sql.ResultSet;
import java.util.Collection;

/** Escapes U+0000, which no text of PostgreSQL's can hold. The escapes keep the order of texts, and their prefixes. */
final class Texts {
    /** How many characters of a key the function {@code brief} keeps as they are. */
    private static final int INDEXED_LENGTH = 300;

    private Texts() {}

    /** The text as any store on SQL keeps it: UTF-8 has no half of a surrogate pair, so that becomes a question mark. */
    static String storable(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (Character.isSurrogate(text.charAt(at))) {
                return new String(text.getBytes(UTF_8), UTF_8);
            }
        }
        return text;
    }

    static String escape(String text) {
        return text.replace("\1", "\1\2").replace("\0", "\1\1");
    }

    static String unescape(String text) {
        return text.replace("\1\1", "\0").replace("\1\2", "\1");
    }

    /** A condition on an indexed column, with the keys as its parameter. A short key is its own brief, escaped or not. */
    static String isAnyOf(String column, Collection<String> keys) {
        boolean areShort = keys.stream().allMatch(key -> 2 * key.length() <= INDEXED_LENGTH);
        return "brief(" + column + ") = ANY (" + (areShort ? "?::text[]" : "briefs(?::text[])") + ")";
    }

    /** A view whose every text is unescaped, so that no reader of rows can forget to. */
    static ResultSet unescaping(ResultSet rows) {
        return Reflection.newProxy(ResultSet.class, (view, method, arguments) -> {
            try {
                Object result = method.invoke(rows, arguments);
                return result instanceof String text ? unescape(text) : result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }
}
