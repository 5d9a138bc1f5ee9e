package dev.laneway.acceptance.crash;

import dev.laneway.acceptance.rig.Client;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;

/** People who answer the questions about {@link DeedTool}'s calls, and the check that no deed was done without a yes. */
final class Approvals {
    private final Traffic traffic;
    private final List<Asked> asked = new ArrayList<>();
    private final Map<String, Asked> latest = new HashMap<>();
    private int lateApprovals;

    Approvals(Traffic traffic) {
        this.traffic = traffic;
    }

    /** A question that was open, and what its person answered. */
    record Asked(String deed, String id, boolean approved) {}

    /**
     * A deed is done at most once, and only if the last question about it was approved. Each finding begins with the name of
     * its rule.
     */
    static List<String> check(List<Asked> asked, List<String> done) {
        Map<String, Boolean> approved = new HashMap<>();
        asked.forEach(question -> approved.put(question.deed, question.approved));
        List<String> findings = new ArrayList<>();
        Set<String> deeds = new HashSet<>();
        for (String deed : done) {
            if (!deeds.add(deed)) {
                findings.add("run again: " + deed + " was done twice");
            } else if (!approved.getOrDefault(deed, false)) {
                findings.add("not approved: " + deed + " was done");
            }
        }
        return findings;
    }

    /**
     * Answers each open question that its chat shows. If it was asked before a restart too, the person first approves the
     * old one, which must count for nothing.
     */
    void answer(Client client, BooleanSupplier approves) {
        for (JsonNode question : client.call("approvals.list", Map.of()).required("questions")) {
            String id = question.path("id").asString();
            String deed = Labels.namesIn(question.path("details").asString()).getFirst();
            int chat = Labels.chatOfName(deed);
            Asked before = latest.get(deed);
            if ((before == null || !before.id.equals(id)) && isShown(chat, deed, id)) {
                if (before != null) {
                    traffic.command(client::request, chat, "/approve " + before.id);
                    lateApprovals++;
                }
                Asked now = new Asked(deed, id, approves.getAsBoolean());
                asked.add(now);
                latest.put(deed, now);
                traffic.command(client::request, chat, (now.approved ? "/approve " : "/deny ") + id);
            }
        }
    }

    List<Asked> asked() {
        return asked;
    }

    int lateApprovals() {
        return lateApprovals;
    }

    /** A client has no chat but the list that it has just read. */
    private boolean isShown(int chat, String deed, String id) {
        return traffic.platformOf(chat)
                .map(platform -> platform.texts(chat).stream()
                        .anyMatch(text -> text.contains(deed) && text.contains("/approve " + id)))
                .orElse(true);
    }
}
