package dev.laneway.plugins.llm.tool;

/** The names that providers allow for a tool. */
public final class ToolNames {
    /** The history offers this tool only when it has an old image, so no other tool may take the name meanwhile. */
    public static final String VIEW_IMAGE = "view_image";

    private static final int LONGEST = 64;

    private ToolNames() {}

    /** The nearest name that every provider allows. */
    public static String acceptable(String name) {
        String plain = name.replaceAll("[^A-Za-z0-9_-]", "_");
        return plain.length() <= LONGEST ? plain : plain.substring(0, LONGEST - 9) + "_%08x".formatted(name.hashCode());
    }
}
