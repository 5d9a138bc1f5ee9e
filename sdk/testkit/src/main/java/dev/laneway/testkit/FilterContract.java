package dev.laneway.testkit;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.filter.Filter;
import dev.laneway.sdk.filter.FilterResult;
import dev.laneway.sdk.filter.FilteredMessage;
import dev.laneway.sdk.filter.ReplyFilter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

/**
 * Tests a filter against the rules of {@link Filter}. Extend it and implement {@link #createFilter()}. A
 * {@link ReplyFilter} gets each message as a reply too.
 */
public abstract class FilterContract extends Contract {
    protected abstract Filter createFilter() throws Exception;

    /** Messages that the filter acts on. The suite tries them as well as its own. */
    protected List<FilteredMessage> specialMessages() throws Exception {
        return List.of();
    }

    /** A message on which the filter waits until it is interrupted, because your fake of a service never answers it. */
    protected Optional<FilteredMessage> endlessMessage() throws Exception {
        return Optional.empty();
    }

    @Test
    protected final void filter1_anyMessageGetsAResult() {
        Rule.FILTER_1.verify(() -> {
            List<FilteredMessage> messages = new ArrayList<>(specialMessages());
            Samples.awkwardTexts().forEach(text -> messages.add(plain(text)));
            messages.add(plain("")
                    .withAttachments(List.of(
                            Samples.image(),
                            Samples.text(),
                            Samples.pdf(),
                            Samples.binary("../archive", 100),
                            Attachment.of("", "", new byte[0]))));
            messages.add(new FilteredMessage(Callers.inGroup(Callers.admin("lead"), "team"), "hello", List.of()));
            Duration limit = Collections.min(List.of(Filter.TIME_LIMIT, patience()));
            for (Filter method : methodsOf(createFilter())) {
                for (FilteredMessage message : messages) {
                    String what = "filtering " + describe(message.text());
                    require(call(what, limit, () -> method.onMessage(message) != null), what + " gave null");
                }
            }
        });
    }

    @Test
    protected final void filter2_messagesAreFilteredAtTheSameTimeAndShareNoText() {
        Rule.FILTER_2.verify(() -> {
            List<FilteredMessage> samples = new ArrayList<>(specialMessages());
            samples.add(plain("hello"));
            Filter filter = createFilter();
            for (Filter method : methodsOf(filter)) {
                for (FilteredMessage sample : samples) {
                    requireNoSharedText(BlockingCall.forManyPeople(
                            this,
                            endless(filter),
                            id -> method.onMessage(new FilteredMessage(
                                    Callers.user(id), sample.text() + " " + id, sample.attachments()))));
                }
            }
        });
    }

    @Test
    protected final void filter3_anInterruptEndsIt() {
        Rule.FILTER_3.verify(() -> {
            Filter filter = createFilter();
            BlockingCall.requireInterruptible(this, () -> filter.onMessage(plain("hello")), endless(filter));
        });
    }

    private Optional<Callable<?>> endless(Filter filter) throws Exception {
        return endlessMessage().map(message -> () -> filter.onMessage(message));
    }

    private static List<Filter> methodsOf(Filter filter) {
        return filter instanceof ReplyFilter replies ? List.of(filter, replies::onReply) : List.of(filter);
    }

    private static void requireNoSharedText(Map<String, FilterResult> results) {
        results.forEach((id, result) -> {
            String text = switch (result) {
                case FilterResult.Passed passed -> passed.message().text();
                case FilterResult.Refused refused -> refused.reason();
            };
            require(
                    results.keySet().stream().noneMatch(other -> !other.equals(id) && text.contains(other)),
                    "a result holds another message's text: " + text);
        });
    }

    private static FilteredMessage plain(String text) {
        return new FilteredMessage(Callers.user("user"), text, List.of());
    }
}
