package dev.laneway.plugins.acp;

import com.agentclientprotocol.sdk.spec.AcpSchema;
import java.io.IOException;
import java.util.regex.Pattern;

/**
 * The agent answered a request with an error. Its own words may hold secrets, so no sender gets them. Agents do not
 * agree on codes, so the words count first.
 */
final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;
    private static final int LOGIN_REQUIRED = -32000;
    private static final int NOT_FOUND = -32002;
    private static final int NO_SUCH_METHOD = -32601;
    private static final int INVALID_PARAMETERS = -32602;

    private static final Pattern GONE = Pattern.compile("""
            (?ix) \\b(session|thread|conversation)(\\W?id)?\\W+(with\\ id\\ )?(\\S+\\ )?(is\\ |was\\ |has\\ )?
                  (not\\W?found|does\\ not\\ exist|no\\ longer\\ exists|expired|archived|deleted)
            | \\b(no|no\\ such|no\\ previous|unknown|invalid|could\\ not\\ find|cannot\\ find)\\ (session|thread|conversation|rollout)
            | session_?not_?found | failed\\ to\\ read\\ session\\ metadata""");
    private static final Pattern OTHER_RESOURCE = Pattern.compile("(?i)/|\\b(file|model|tool)\\b");
    private static final Pattern LOGIN = Pattern.compile(
            "(?i)authenticat|unauthori[sz]ed|\\blog(ged)? ?in\\b|\\bsign(ed)? ?in\\b|credential|session token|api.?key|\\btoken\\b.*expired");
    private static final Pattern PASSING = Pattern.compile("""
            (?ix) \\b(busy|locked|overloaded|temporar(y|ily)|unavailable|timed?\\ ?out|rate.?limit|quota|network
                     |try\\ again|already|permission\\ denied|too\\ many|no\\ space)\\b
            | \\bE(CONN[A-Z]+|TIMEDOUT|AI_AGAIN|NOTFOUND|ACCES|MFILE|NOSPC|BUSY)\\b""");

    private final String method;
    private final int code;
    private final String detail;

    Refusal(String method, int code, String detail) {
        this.method = method;
        this.code = code;
        this.detail = detail;
    }

    @Override
    public String getMessage() {
        return needsLogin()
                ? "it is not logged in. Log in with the agent's own program, on the gateway's machine"
                : "it answered " + method + " with an error; the gateway's log has the cause";
    }

    /** The agent's own words, for the operator. */
    String detail() {
        return detail;
    }

    /** The code for a login is also JSON-RPC's first code for any error of a server. */
    boolean needsLogin() {
        return code == LOGIN_REQUIRED && (says(LOGIN) || !says(GONE));
    }

    /** Whether the cause lies outside the session, which may well work later. */
    boolean mayPass() {
        return needsLogin() || says(LOGIN) || (says(PASSING) && !says(GONE));
    }

    /** A reload has little but the session to object to, whereas a prompt may be refused for its content. */
    boolean saysSessionIsGone() {
        boolean isReload = !method.equals(AcpSchema.METHOD_SESSION_PROMPT);
        return !mayPass()
                && (says(GONE)
                        || (code == NOT_FOUND && (isReload || !says(OTHER_RESOURCE)))
                        || (isReload && (code == INVALID_PARAMETERS || code == NO_SUCH_METHOD)));
    }

    private boolean says(Pattern words) {
        return words.matcher(detail).find();
    }
}
