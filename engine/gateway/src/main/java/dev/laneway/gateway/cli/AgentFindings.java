package dev.laneway.gateway.cli;

import dev.laneway.core.Setup;
import dev.laneway.core.config.Section;
import dev.laneway.core.message.AccountId;
import dev.laneway.core.precedence.Resolved;
import java.util.ArrayList;
import java.util.List;

/** What {@code laneway doctor} says of agents and accounts, once there are several: who gets to talk to which. */
final class AgentFindings {
    private AgentFindings() {}

    static List<Finding> of(Setup setup) {
        List<Finding> findings = new ArrayList<>();
        if (setup.agents().size() == 1
                && setup.accounts().stream().allMatch(id -> AccountId.of(id).isDefault())) {
            return findings;
        }
        setup.agents()
                .forEach(
                        (agent, runtime) -> findings.add(Finding.passed("agent", agent + " runs on " + runtime + ".")));
        for (String account : setup.accounts()) {
            Resolved<String> agent = setup.agentFor(account, false, List.of());
            Section rules = Section.root(setup.config()).section("channels").section(account);
            findings.add(Finding.passed(
                    "account",
                    "%s goes to the agent %s (%s), apart from peers with a binding. allowFrom: %s."
                            .formatted(account, agent.value(), agent.source(), describe(rules.texts("allowFrom")))));
        }
        return findings;
    }

    private static String describe(List<String> allowed) {
        if (allowed.contains("*")) {
            return "everybody";
        }
        return allowed.isEmpty() ? "nobody" : allowed.size() + " named";
    }
}
