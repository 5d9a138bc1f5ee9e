package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.RefusedException;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.message.OpenQuestion;
import dev.laneway.sdk.Route;
import java.util.Map;
import java.util.regex.Pattern;

/** The admin's methods for the open questions of all sessions. */
final class ApprovalMethods {
    /** The answers are commands in a session of their own, which keeps a record of them and disturbs nobody's chat. */
    private static final String SESSION = Identity.AGENT + "approvals";

    private static final Pattern CHOICE = Pattern.compile("[1-9]\\d{0,3}");

    private final Laneway laneway;

    ApprovalMethods(Laneway laneway) {
        this.laneway = laneway;
    }

    void addTo(Methods methods) {
        methods.forAdmin(
                "approvals.list",
                methods.large(call -> Map.of(
                        "questions",
                        laneway.questions().list().stream()
                                .limit(call.params().limit(100, 1000))
                                .map(question -> QuestionJson.of(question.session(), question))
                                .toList())));
        methods.forAdmin("approvals.answer", this::answer);
    }

    private Map<String, String> answer(Call call) {
        String answer = call.params().text("answer");
        OpenQuestion question = laneway.questions()
                .find(call.params().text("id"))
                .orElseThrow(() -> Refusal.changed("That question is no longer open."));
        Submission command = Submission.to(SESSION, command(question.id(), answer))
                .route(Route.of(Identity.CHANNEL, SESSION))
                .sender(call.identity().sender())
                .admin(true)
                .build();
        try {
            return Map.of("reply", laneway.ask(command).join().text());
        } catch (RefusedException refused) {
            throw Refusal.unavailable(String.valueOf(refused.getMessage()), true);
        }
    }

    private static String command(String id, String answer) {
        if (answer.equals("approve") || answer.equals("deny")) {
            return "/" + answer + " " + id;
        }
        if (CHOICE.matcher(answer).matches()) {
            return "/choose " + id + " " + answer;
        }
        throw Refusal.invalid("answer must be approve, deny, or the number of a choice.");
    }
}
