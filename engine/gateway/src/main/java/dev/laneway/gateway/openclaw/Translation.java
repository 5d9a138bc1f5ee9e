package dev.laneway.gateway.openclaw;

import dev.laneway.gateway.home.Json5Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One of OpenClaw's files in Laneway's terms. It lets in nobody whom OpenClaw keeps out, and offers no tool that OpenClaw
 * withholds.
 *
 * @param text the configuration, which holds whatever secrets the original does
 * @param leftOut each key that is not in it, with its file and line
 * @param remarks what else its operator must know
 */
record Translation(String text, List<String> leftOut, List<String> remarks) {
    static Translation of(Path file) {
        Source root = Source.root(Includes.read(file));
        List<String> remarks = new ArrayList<>();
        Secrets secrets = new Secrets(root, file.toAbsolutePath().normalize().resolveSibling(""));
        Agents agents = new Agents(root);
        Channels channels = new Channels(root, secrets);
        Bindings bindings = new Bindings(root, agents, channels.accounts(), remarks);

        Target target = new Target();
        agents.writeTo(target, new Models(root, secrets, remarks));
        Tools.write(root, secrets, target.at("runtimes", "llm"), remarks);
        channels.writeTo(target.at("channels"), bindings);
        bindings.writeTo(target);
        EngineKeys.write(root, secrets, channels.accounts(), target);
        return new Translation(
                Json5Text.of(target.toMap()),
                root.leftOut(),
                remarks.stream().distinct().toList());
    }

    @Override
    public String toString() {
        return "a translation that left out " + leftOut;
    }
}
