package dev.laneway.plugins.llm.history;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** One record of the stored log. The names and components are the stored format, which may only grow. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Entry.Input.class, name = "input"),
    @JsonSubTypes.Type(value = Entry.Step.class, name = "step"),
    @JsonSubTypes.Type(value = Entry.Answer.class, name = "answer"),
    @JsonSubTypes.Type(value = Entry.Unfinished.class, name = "unfinished"),
    @JsonSubTypes.Type(value = LogRecord.Withdrawal.class, name = "withdrawal"),
    @JsonSubTypes.Type(value = LogRecord.Outcome.class, name = "outcome"),
    @JsonSubTypes.Type(value = LogRecord.Snapshot.class, name = "snapshot")
})
sealed interface LogRecord permits Entry, LogRecord.Withdrawal, LogRecord.Outcome, LogRecord.Snapshot {
    /** Takes back earlier entries, since the log only grows. */
    record Withdrawal(List<String> ids) implements LogRecord {}

    /** What has become of one call of the step before it. */
    record Outcome(String id, String result, boolean failed, List<Entry.Image> images) implements LogRecord {}

    /**
     * Stands for all earlier records, so no turn reads further back.
     *
     * @param limit if above 0, the model refused these entries and took this many tokens of them, so the rest is still
     *     to be summarised
     */
    record Snapshot(String summary, List<Entry> entries, int limit) implements LogRecord {}
}
