package dev.laneway.gateway.openclaw;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The MCP servers, which are the only tools that are carried over. OpenClaw's layers of tool policy have no counterpart,
 * so if its file has any, the servers come with every tool denied and the operator allows them anew.
 */
final class Tools {
    private static final Set<String> POLICY = Set.of("allow", "deny", "byProvider", "toolsBySender");

    private Tools() {}

    static void write(Source root, Secrets secrets, Target llm, List<String> remarks) {
        boolean isRestricted = Stream.of(root.at("tools"), root.at("agents"), root.at("channels"))
                .flatMap(Source::all)
                .anyMatch(Tools::restricts);
        boolean hasServer = false;
        for (Source server : root.at("mcp", "servers").members()) {
            hasServer |= write(server, secrets, llm.at("mcpServers", server.name()), isRestricted);
        }
        if (isRestricted) {
            llm.put("subagents", false);
            remarks.add("The file restricts tools in ways that Laneway cannot copy, so subagents are off"
                    + (hasServer ? ", and each MCP server has tools.allow: []. List there what may be used." : "."));
        }
    }

    private static boolean restricts(Source key) {
        return switch (key.name()) {
            case "tools" ->
                key.members().stream().anyMatch(member -> POLICY.contains(member.name()))
                        || !List.of("", "full", "coding", "messaging")
                                .contains(key.at("profile").word());
            case "toolsBySender" -> true;
            case "sandbox" -> !List.of("", "off").contains(key.at("mode").word());
            default -> false;
        };
    }

    private static boolean write(Source server, Secrets secrets, Target target, boolean isRestricted) {
        String transport =
                Source.first(server.at("transport"), server.at("type")).use().word();
        boolean isProgram =
                server.at("command").peek().filter(text -> !text.isBlank()).isPresent();
        if (server.at("enabled").isOff()) {
            server.leaveOut("it is switched off");
            return false;
        }
        if (isProgram) {
            target.putIfPresent("command", server.at("command").text());
            List<String> arguments = server.at("args").use().elements().stream()
                    .flatMap(argument -> argument.use().peek().stream())
                    .map(secrets::fillIn)
                    .toList();
            if (!arguments.isEmpty()) {
                target.put("args", arguments);
            }
        } else if (List.of("streamable-http", "http").contains(transport)
                && server.at("url").word().matches("https?://.+|\\$\\{.+")
                && !server.at("auth").exists()) {
            target.putIfPresent("url", server.at("url").text().map(secrets::fillIn));
        } else {
            server.leaveOut("Laneway starts a program or speaks Streamable HTTP, and has neither SSE nor OAuth");
            return false;
        }
        String texts = isProgram ? "env" : "headers";
        server.at(texts).members().forEach(each -> target.at(texts).putIfPresent(each.name(), secrets.of(each)));
        Source filter = server.at("toolFilter");
        // A server that was kept for some agents would now be offered to all.
        if (isRestricted || server.at("codex", "agents").exists()) {
            target.at("tools").put("allow", List.of());
        } else if (filter.at("include").exists()) {
            target.at("tools").put("allow", names(filter.at("include")));
        }
        if (filter.at("exclude").exists()) {
            target.at("tools").put("deny", names(filter.at("exclude")));
        }
        return true;
    }

    private static List<String> names(Source list) {
        return list.use().elements().stream()
                .flatMap(name -> name.text().stream())
                .toList();
    }
}
