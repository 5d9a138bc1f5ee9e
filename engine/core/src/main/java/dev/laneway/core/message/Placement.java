package dev.laneway.core.message;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a prompt of the engine's own runs; see {@link Handling}. */
public record Placement(List<String> lanes, @Nullable String runtime) {}
