package dev.laneway.plugins.codex.workspace;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a thread's commands get of the workspace and of the temporary files.
 *
 * @param readOnly these may lie inside a writable path
 * @param environment variables that commands need for it
 */
public record Access(List<Path> writable, List<Path> readOnly, Map<String, String> environment) {
    public static Access toRead(Path directory) {
        return new Access(List.of(), List.of(directory), Map.of());
    }
}
