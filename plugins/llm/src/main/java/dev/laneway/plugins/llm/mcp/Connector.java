package dev.laneway.plugins.llm.mcp;

/** Keeps one connection to a server, and makes a new one when that is of no more use. Any thread may call it. */
interface Connector {
    /** Callers that wait together share one attempt, and interrupting one of them does not disturb it. */
    McpConnection connection() throws McpFailure, InterruptedException;

    /** As {@link #connection}, for a call that somebody is waiting for. */
    default McpConnection connectionForCall() throws McpFailure, InterruptedException {
        return connection();
    }

    void close();
}
